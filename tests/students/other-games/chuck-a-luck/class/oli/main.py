from random import randint

class Game:
    def __init__(self):
        self.purse = 100
    def read(self, prompt, allowed, complaint):
        text = input(prompt)
        while not text.isdigit() or int(text) not in allowed:
            print(complaint)
            text = input(prompt)
        return int(text)
    def round(self):
        print("You have $%d." % self.purse)
        bet = self.read("Your bet: ", range(1, self.purse + 1), "Invalid bet.")
        n = self.read("Your number (1-6): ", range(1, 7), "Invalid number.")
        dice = [randint(1, 6) for _ in range(3)]
        print("Dice: " + " ".join(map(str, dice)))
        m = sum(d == n for d in dice)
        print("Matches: %d" % m)
        change = [-1, 1, 2, 10][m] * bet
        self.purse += change
        print("You %s $%d." % ("win" if m else "lose", abs(change)))

g = Game()
print("Welcome to Chuck-a-Luck!")
while 0 < g.purse < 200:
    g.round()
    if g.purse == 0:
        print("You're broke!")
    elif g.purse >= 200:
        print("You are rich!")
    elif input("Play again? (y/n) ") != "y":
        break
print("You leave with $%d." % g.purse)
