import random
class Die:
    def __init__(self):
        self.roll()
    def roll(self):
        self.value = random.randint(1, 6)
class Game:
    def __init__(self, names):
        self.names = names
        self.numbers = []
        for name in names:
            self.numbers.append(get_number(name + ", choose your knock-out number: ", 6, 9))
        self.playing = [True] * len(names)
        self.dice = [Die(), Die()]
    def run(self):
        i = 0
        while self.playing.count(True) > 1:
            if self.playing[i]:
                print(self.names[i] + ", press ENTER to roll.")
                input()
                for d in self.dice:
                    d.roll()
                total = self.dice[0].value + self.dice[1].value
                print("{} rolled {}.".format(self.names[i], total))
                if total == self.numbers[i]:
                    print(self.names[i], "is knocked out!")
                    self.playing[i] = False
            i = (i + 1) % len(self.names)
        print(self.names[self.playing.index(True)], "wins!")
def get_number(q, lo, hi):
    s = input(q)
    while not s.isdigit() or int(s) not in range(lo, hi + 1):
        print("Please enter a number from {} to {}.".format(lo, hi))
        s = input(q)
    return int(s)
def main():
    print("Welcome to Knock Out!")
    n = get_number("How many players? ", 2, 4)
    names = [input("Player {}, enter your name: ".format(i + 1)) for i in range(n)]
    Game(names).run()
    while input("Play again? (y/n) ") == "y":
        Game(names).run()
    print("Thanks for playing!")
main()
