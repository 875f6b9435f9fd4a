import random
FRUIT = ["Cherries", "Oranges", "Plums", "Bells", "Melons", "Bars"]

def get_bet(money):
    while True:
        try:
            bet = int(input("Enter your bet: "))
            if 1 <= bet <= money:
                return bet
        except ValueError:
            pass
        print("Invalid bet.")

def main():
    money, total_bet, total_won = 100, 0, 0
    print("Welcome to the Slot Machine!")
    while True:
        print(f"You have ${money}.")
        bet = get_bet(money)
        reels = random.choices(FRUIT, k=3)
        print(" | ".join(reels))
        won = {1: 3, 2: 2, 3: 0}[len(set(reels))] * bet
        if won == 3 * bet:
            print(f"Jackpot! You win ${won}.")
        elif won:
            print(f"Two match! You win ${won}.")
        else:
            print(f"No match. You lose ${bet}.")
        money += won - bet
        total_bet += bet
        total_won += won
        if money == 0:
            print("You are broke!")
            break
        if input("Play again (y/n)? ").lower() != "y":
            break
    print(f"Total bet: ${total_bet}\nTotal won: ${total_won}\nYou leave with ${money}.")

main()
