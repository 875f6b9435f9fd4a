import random
class Match:
    def __init__(self):
        self.human = 0
        self.cpu = 0
    def play_round(self):
        print("Round {}".format(self.human + self.cpu + 1))
        options = ["rock", "paper", "scissors"]
        while True:
            print("Your move: ", end="")
            move = input()
            if move in options: break
            print("Invalid move.")
        random.shuffle(options)
        other = options[0]
        print("Computer chose {}.".format(other))
        if move == other:
            print("It's a tie!")
            return
        if move[0] + other[0] in ("rs", "sp", "pr"):
            self.human += 1
            print("You win the round!")
        else:
            self.cpu += 1
            print("Computer wins the round!")
        print("Score: You {}, Computer {}".format(self.human, self.cpu))
m = Match()
print("Welcome to Rock, Paper, Scissors!")
while m.human != 3 and m.cpu != 3:
    m.play_round()
print("You win the match!" if m.human == 3 else "Computer wins the match!")
