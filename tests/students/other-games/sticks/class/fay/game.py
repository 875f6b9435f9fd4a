import random

class Sticks:
    def __init__(self, count):
        self.count = count
    def show(self):
        if self.count == 1:
            print("\nThere is 1 stick on the table.")
        else:
            print("\nThere are {} sticks on the table.".format(self.count))
    def human(self):
        while True:
            n = int(input("How many sticks do you take (1-3)? ").strip())
            if 1 <= n <= 3:
                self.count -= n
                return
            print("You can't take that many.")
    def computer(self):
        n = random.choice([k for k in (1, 2, 3) if k <= self.count])
        print("The computer takes {}.".format(n))
        self.count -= n

print("Welcome to the Game of Sticks!")
start = int(input("How many sticks are on the table (10-100)? "))
while start not in range(10, 101):
    print("Please enter a number between 10 and 100.")
    start = int(input("How many sticks are on the table (10-100)? "))
game = Sticks(start)
order = ["me", "cpu"]
random.shuffle(order)
print("You go first." if order[0] == "me" else "The computer goes first.")
i = 0
while game.count > 0:
    who = order[i % 2]
    game.show()
    if who == "me":
        game.human()
    else:
        game.computer()
    i += 1
print("You took the last stick. You lose!" if who == "me" else "The computer took the last stick. You win!")
