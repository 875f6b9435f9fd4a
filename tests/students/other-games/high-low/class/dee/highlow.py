import random
CARDS = list(range(1, 14))

def get_guess():
    while True:
        g = input("Higher, lower or quit (h/l/q)? ").strip()
        if g in ("h", "l", "q"):
            return g
        print("Please enter h, l or q.")

def main():
    print("Welcome to High-Low!")
    points = 30
    card = random.choice(CARDS)
    while 0 < points < 60:
        print(f"Points: {points}")
        print(f"The card is {card}.")
        g = get_guess()
        if g == "q":
            print("Thanks for playing.")
            break
        nxt = random.choice(CARDS)
        print(f"The next card is {nxt}.")
        if nxt == card:
            print("Same card! No points change.")
        elif (g == "h") == (nxt > card):
            points += 10
            print("Correct! You gain 10 points.")
        else:
            points -= 10
            print("Wrong! You lose 10 points.")
        card = nxt
    else:
        print("You win!" if points else "You are out of points.")
    print("Final score:", points)

if __name__ == "__main__":
    main()
