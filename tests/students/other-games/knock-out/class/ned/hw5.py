from random import randint
print("Welcome to Knock Out!")
n = int(input("How many players? "))
while n < 2 or n > 4:
    print("Please enter a number from 2 to 4.")
    n = int(input("How many players? "))
names = []
for i in range(n):
    names.append(input("Player " + str(i+1) + ", enter your name: "))
again = "y"
while again == "y":
    nums = {}
    for name in names:
        k = int(input(name + ", choose your knock-out number: "))
        while k < 6 or k > 9:
            print("Please enter a number from 6 to 9.")
            k = int(input(name + ", choose your knock-out number: "))
        nums[name] = k
    alive = names[:]
    while len(alive) > 1:
        for name in alive:
            input(name + ", press ENTER to roll.")
            s = randint(1, 6) + randint(1, 6)
            print(name + " rolled " + str(s) + ".")
            if s == nums[name]:
                print(name + " is knocked out!")
                alive.remove(name)
                if len(alive) == 1:
                    break
    print(alive[0] + " wins!")
    again = input("Play again? (y/n) ")
print("Thanks for playing!")
