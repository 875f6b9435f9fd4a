from random import randint
def get_move():
    while True:
        m = input("Your move: ").strip()
        if m in ("rock", "paper", "scissors"):
            return m
        print("Invalid move.")
def computer():
    n = randint(1, 3)
    if n == 1: return "scissors"
    elif n == 2: return "rock"
    return "paper"
def main():
    print("Welcome to Rock, Paper, Scissors!")
    a, b, r = 0, 0, 0
    while max(a, b) < 3:
        r += 1
        print("Round " + str(r))
        m = get_move()
        c = computer()
        print("Computer chose " + c + ".")
        if m == c:
            print("It's a tie!")
            continue
        if (m, c) in [("rock", "scissors"), ("scissors", "paper"), ("paper", "rock")]:
            print("You win the round!")
            a += 1
        else:
            print("Computer wins the round!")
            b += 1
        print("Score: You %d, Computer %d" % (a, b))
    if a > b: print("You win the match!")
    else: print("Computer wins the match!")
if __name__ == "__main__":
    main()
