from random import randint
card = randint(1, 13)
next_card = randint(1, 13)
score = 30
print("Welcome to High-Low!")
done = False
while not done:
    print("Points: " + str(score))
    print("The card is " + str(card) + ".")
    ans = input("Higher, lower or quit (h/l/q)? ")
    while ans != "h" and ans != "l" and ans != "q":
        print("Please enter h, l or q.")
        ans = input("Higher, lower or quit (h/l/q)? ")
    if ans == "q":
        print("Thanks for playing.")
        done = True
    else:
        print("The next card is " + str(next_card) + ".")
        if next_card == card:
            print("Same card! No points change.")
        elif ans == "h" and next_card > card or ans == "l" and next_card < card:
            print("Correct! You gain 10 points.")
            score = score + 10
        else:
            print("Wrong! You lose 10 points.")
            score = score - 10
        card = next_card
        next_card = randint(1, 13)
        if score >= 60:
            print("You win!")
            done = True
        elif score <= 0:
            print("You are out of points.")
            done = True
print("Final score: " + str(score))
