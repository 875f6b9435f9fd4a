import random
MOVES = ["rock", "paper", "scissors"]
BEATS = {"rock": "scissors", "paper": "rock", "scissors": "paper"}
print("Welcome to Rock, Paper, Scissors!")
you = comp = 0
rnd = 1
while you < 3 and comp < 3:
    print("Round", rnd)
    pick = random.choice(MOVES)
    move = input("Your move: ")
    while move not in MOVES:
        print("Invalid move.")
        move = input("Your move: ")
    print(f"Computer chose {pick}.")
    if move == pick:
        print("It's a tie!")
    else:
        if BEATS[move] == pick:
            you += 1
            print("You win the round!")
        else:
            comp += 1
            print("Computer wins the round!")
        print(f"Score: You {you}, Computer {comp}")
        rnd += 1
print("You win the match!" if you == 3 else "Computer wins the match!")
