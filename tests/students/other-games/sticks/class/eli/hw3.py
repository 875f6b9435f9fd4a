from random import random, randrange
print("Welcome to the Game of Sticks!")
while True:
    s = int(input("How many sticks are on the table (10-100)? "))
    if 10 <= s <= 100:
        break
    print("Please enter a number between 10 and 100.")
if random() < 0.5:
    player = 0
    print("You go first.")
else:
    player = 1
    print("The computer goes first.")
while s > 0:
    if s > 1:
        print("\nThere are", s, "sticks on the table.")
    else:
        print("\nThere is 1 stick on the table.")
    if player == 0:
        t = int(input("How many sticks do you take (1-3)? "))
        while t not in (1, 2, 3) or t > s:
            print("You can't take that many.")
            t = int(input("How many sticks do you take (1-3)? "))
    else:
        if s == 1:
            t = 1
        else:
            t = randrange(1, 3)
        print("The computer takes " + str(t) + ".")
    s = s - t
    player = 1 - player
if player == 1:
    print("You took the last stick. You lose!")
else:
    print("The computer took the last stick. You win!")
