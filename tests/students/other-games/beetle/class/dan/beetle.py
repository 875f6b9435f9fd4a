import random
PARTS = {1:"body",2:"head",3:"leg",4:"eye",5:"feeler",6:"tail"}
def turn(name, bug):
    roll = random.choice([1,2,3,4,5,6])
    input(name + ", press ENTER to roll.")
    print("You rolled a " + str(roll) + ".")
    part = PARTS[roll]
    if part != "body" and "body" not in bug:
        print("You need a body first.")
    elif part in ("eye","feeler") and "head" not in bug:
        print("You need a head first.")
    elif bug.count(part) == (2 if part == "leg" else 1):
        print(f"You don't need another {part}.")
    else:
        bug.append(part)
        print(f"You got: {part}.")
    print(name, "has", len(bug), "of 7 parts.")
print("Welcome to Beetle!")
names = [input(f"Player {i}, enter your name: ") for i in (1,2)]
bugs = [[],[]]
i = 0
while True:
    turn(names[i], bugs[i])
    if len(bugs[i]) == 7:
        print(names[i], "wins!")
        break
    i = 1 - i
