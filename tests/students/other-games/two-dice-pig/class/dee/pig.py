import random
def roll(who):
    dice = random.choices(range(1, 7), k=2)
    print(f"{who} rolled {dice[0]} and {dice[1]}.")
    return dice
def ask():
    while True:
        a = input("Roll or hold? (r/h): ").strip().lower()
        if a in ("r", "h"):
            return a
        print("Please enter r or h.")
def turn(who, score):
    print("\nYour turn." if who == "You" else "\nComputer's turn.")
    total = 0
    while True:
        dice = roll(who)
        if dice.count(1) == 2:
            print("Snake eyes! Whole score lost.")
            return 0
        if 1 in dice:
            print("Pig out! Turn total lost.")
            return score
        total += sum(dice)
        print("Turn total:", total)
        if who == "You":
            if ask() == "h":
                return score + total
        elif total >= 20 or score + total >= 50:
            print("Computer holds.")
            return score + total
def main():
    print("Welcome to Two-Dice Pig!")
    s = {"You": 0, "Computer": 0}
    who = "You"
    while max(s.values()) < 50:
        s[who] = turn(who, s[who])
        print("Score: You {You}, Computer {Computer}".format(**s))
        who = "Computer" if who == "You" else "You"
    print("You win!" if s["You"] >= 50 else "Computer wins!")
if __name__ == "__main__":
    main()
