import random
PAY = {1: 1, 2: 2, 3: 10}

def ask(prompt, error, high):
    while True:
        n = int(input(prompt))
        if 1 <= n <= high:
            return n
        print(error)

def main():
    purse = 100
    print("Welcome to Chuck-a-Luck!")
    while True:
        print(f"You have ${purse}.")
        bet = ask("Your bet: ", "Invalid bet.", purse)
        number = ask("Your number (1-6): ", "Invalid number.", 6)
        dice = random.choices(range(1, 7), k=3)
        print("Dice:", *dice)
        hits = dice.count(number)
        print("Matches:", hits)
        if hits:
            purse += PAY[hits] * bet
            print(f"You win ${PAY[hits] * bet}.")
        else:
            purse -= bet
            print(f"You lose ${bet}.")
        if purse == 0:
            print("You are broke!")
            break
        if purse >= 200:
            print("You are rich!")
            break
        if input("Play again? (y/n) ").strip().lower() == "n":
            break
    print(f"You leave with ${purse}.")

main()
