import random
class Game:
    def __init__(self):
        self.points = 30
        self.card = random.randrange(13) + 1
    def turn(self):
        print("Points:", self.points)
        print("The card is %d." % self.card)
        g = input("Higher, lower or quit (h/l/q)? ")
        while g not in ["h", "l", "q"]:
            print("Please enter h, l or q.")
            g = input("Higher, lower or quit (h/l/q)? ")
        if g == "q":
            print("Thanks for playing.")
            return False
        new = random.randrange(13) + 1
        print("The next card is %d." % new)
        if (g == "h" and new > self.card) or (g == "l" and new <= self.card):
            self.points += 10
            print("Correct! You gain 10 points.")
        elif new == self.card:
            print("Same card! No points change.")
        else:
            self.points -= 10
            print("Wrong! You lose 10 points.")
        self.card = new
        if self.points >= 60:
            print("You win!")
            return False
        if self.points <= 0:
            print("You are out of points.")
            return False
        return True
print("Welcome to High-Low!")
game = Game()
while game.turn():
    pass
print("Final score:", game.points)
