from random import randint
print("Welcome to Two-Dice Pig!")
me = 0
comp = 0
ct = 0
while me < 50 and comp < 50:
    print("Your turn.")
    t = 0
    while True:
        a = randint(1,6)
        b = randint(1,6)
        print("You rolled " + str(a) + " and " + str(b) + ".")
        if a == 1 and b == 1:
            print("Snake eyes! Whole score lost.")
            me = 0
            break
        elif a == 1 or b == 1:
            print("Pig out! Turn total lost.")
            break
        t = t + a + b
        print("Turn total:", t)
        x = input("Roll or hold? (r/h): ")
        while x != "r" and x != "h":
            print("Please enter r or h.")
            x = input("Roll or hold? (r/h): ")
        if x == "h":
            me = me + t
            break
    print("Score: You " + str(me) + ", Computer " + str(comp))
    if me >= 50:
        break
    print("Computer's turn.")
    while True:
        a = randint(1,6)
        b = randint(1,6)
        print("Computer rolled " + str(a) + " and " + str(b) + ".")
        if a == 1 and b == 1:
            print("Snake eyes! Whole score lost.")
            comp = 0
            ct = 0
            break
        elif a == 1 or b == 1:
            print("Pig out! Turn total lost.")
            ct = 0
            break
        ct = ct + a + b
        print("Turn total:", ct)
        if ct >= 20 or comp + ct >= 50:
            print("Computer holds.")
            comp = comp + ct
            break
    print("Score: You " + str(me) + ", Computer " + str(comp))
if me >= 50:
    print("You win!")
else:
    print("Computer wins!")
