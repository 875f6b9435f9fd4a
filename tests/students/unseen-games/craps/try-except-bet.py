import random


def roll():
    dice = random.choices(range(1, 7), k=2)
    print(f"You rolled {dice[0]} + {dice[1]} = {sum(dice)}")
    return sum(dice)


def ask_bet(cash):
    while True:
        try:
            bet = int(input("Your bet (0 to quit)? "))
            if 0 <= bet <= cash:
                return bet
        except ValueError:
            pass
        print(f"You can bet from 0 to {cash}.")


def shoot():
    first = roll()
    if first in (7, 11):
        return True
    if first in (2, 3, 12):
        return False
    print(f"The point is {first}.")
    while True:
        total = roll()
        if total in (first, 7):
            return total == first


cash = 10
print(f"Welcome to Craps. You have ${cash}.")
while True:
    bet = ask_bet(cash)
    if bet == 0:
        print(f"You leave with ${cash}.")
        break
    if shoot():
        cash += bet
        print(f"You win! You have ${cash}.")
    else:
        cash -= bet
        print(f"You lose. You have ${cash}.")
    if cash == 0:
        print("You are broke.")
        break
    if cash >= 20:
        print("You doubled your money!")
        break
