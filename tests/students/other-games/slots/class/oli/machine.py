from random import choice
import time

class SlotMachine:
    SYMBOLS = ("Bars", "Melons", "Bells", "Plums", "Oranges", "Cherries")
    def __init__(self):
        self.money = 100
        self.bets = []
        self.wins = []
    def round(self):
        print("You have $%d." % self.money)
        text = input("Enter your bet: ")
        while not text.isdigit() or not 0 < int(text) <= self.money:
            print("Invalid bet.")
            text = input("Enter your bet: ")
        bet = int(text)
        reels = []
        for i in range(3):
            reels.append(choice(self.SYMBOLS))
            print(reels[-1], end=" | " if i < 2 else "\n", flush=True)
            time.sleep(0.3)
        best = max(reels.count(r) for r in reels)
        win = bet * best if best > 1 else 0
        if best == 3:
            print("Jackpot! You win $%d." % win)
        elif best == 2:
            print("Two match! You win $%d." % win)
        else:
            print("No match. You lose $%d." % bet)
        self.money += win - bet
        self.bets.append(bet)
        self.wins.append(win)

m = SlotMachine()
print("Welcome to the Slot Machine!")
m.round()
while m.money > 0 and input("Play again (y/n)? ") == "y":
    m.round()
if m.money == 0:
    print("You are broke!")
print("Total bet: $%d" % sum(m.bets))
print("Total won: $%d" % sum(m.wins))
print("You leave with $%d." % m.money)
