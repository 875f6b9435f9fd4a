import random
class Game:
    def __init__(self):
        self.you = self.dealer = self.round = 0
    def die(self):
        return int(random.random() * 6) + 1
    def choice(self):
        while True:
            print("Hit or stand? (h/s): ", end="")
            c = input().strip()
            if c in ("h", "s"): return c
            print("Invalid choice.")
    def play(self):
        self.round += 1
        print("Round {}".format(self.round))
        a, b = self.die(), self.die()
        t = a + b
        print("You rolled {} and {}. Your total is {}.".format(a, b, t))
        while t < 21 and self.choice() == "h":
            a = self.die(); t += a
            print("You rolled {}. Your total is {}.".format(a, t))
        d = 0
        if t > 21:
            print("You bust!"); t = -1
        else:
            while d < 17:
                a = self.die(); d += a
                print("Dealer rolled {}. Dealer total is {}.".format(a, d))
            if d > 21:
                print("Dealer busts!"); d = -1
        if t > d:
            self.you += 1; print("You win the round.")
        elif d > t:
            self.dealer += 1; print("Dealer wins the round.")
        else:
            print("Push.")
        print("Wins: You {}, Dealer {}".format(self.you, self.dealer))
print("Welcome to Dice Blackjack!")
g = Game()
g.play()
while input("Play again? (y/n): ") == "y":
    g.play()
print("Thanks for playing!")
