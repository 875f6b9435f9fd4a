import random
class Player:
    def __init__(self, name):
        self.name = name
        self.score = 0
    def take_turn(self):
        total = 0
        while True:
            a, b = random.randrange(1, 6), random.randrange(1, 6)
            print("%s rolled %d and %d." % (self.name, a, b))
            if (a, b) == (1, 1):
                print("Snake eyes! Whole score lost."); self.score = 0; return
            if 1 in (a, b):
                print("Pig out! Turn total lost."); return
            total += a + b
            print("Turn total: %d" % total)
            if self.holds(total):
                self.score += total; return
class Human(Player):
    intro, cheer = "Your turn.", "You win!"
    def holds(self, total):
        ans = input("Roll or hold? (r/h): ")
        if ans not in ["r", "h"]:
            print("Please enter r or h.")
            return self.holds(total)
        return ans == "h"
class Bot(Player):
    intro, cheer = "Computer's turn.", "Computer wins!"
    def holds(self, total):
        if total >= 20 or total + self.score >= 50:
            print("Computer holds.")
            return True
        return False
print("Welcome to Two-Dice Pig!")
ps = [Human("You"), Bot("Computer")]
i = 0
while True:
    p = ps[i % 2]
    print(p.intro)
    p.take_turn()
    print("Score: You %d, Computer %d" % (ps[0].score, ps[1].score))
    if p.score >= 50:
        print(p.cheer)
        break
    i += 1
