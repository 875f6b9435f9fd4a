from random import random

print("Welcome to Pig!")
print("The first player to reach 100 points wins.")
name = input("What is your name? ")
again = "y"
while again == "y":
    score1 = 0
    score2 = 0
    while score1 < 100 and score2 < 100:
        print()
        print(name + "'s turn.")
        total = 0
        choice = "r"
        while choice == "r":
            die = round(random() * 5) + 1
            if die == 1:
                print("You rolled a 1. Pig! No points this turn.")
                break
            total = total + die
            print("You rolled a " + str(die) + ". Turn total:", total)
            choice = input("Roll again or hold (r/h)? ")
            while choice != "r" and choice != "h":
                print("Please enter r or h.")
                choice = input("Roll again or hold (r/h)? ")
        if choice == "h":
            score1 = score1 + total
            print("You hold and bank", total, "points.")
        print("Score:", name, str(score1) + ", Computer", score2)
        if score1 < 100:
            print()
            print("Computer's turn.")
            total = 0
            while total < 20:
                die = round(random() * 5) + 1
                if die == 1:
                    print("Computer rolled a 1. Pig! No points this turn.")
                    break
                total = total + die
                print("Computer rolled a " + str(die) + ". Turn total:", total)
            else:
                score2 = score2 + total
                print("Computer holds and banks", total, "points.")
            print("Score:", name, str(score1) + ", Computer", score2)
    print()
    if score1 >= 100:
        print(name, "wins,", score1, "to", str(score2) + "!")
    else:
        print("Computer wins,", score2, "to", str(score1) + "!")
    again = input("Play again (y/n)? ")
print("Thanks for playing!")
