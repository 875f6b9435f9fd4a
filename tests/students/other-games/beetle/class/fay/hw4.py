import random
print("Welcome to Beetle!")
n1 = input("Player 1, enter your name: ")
n2 = input("Player 2, enter your name: ")
words = ["body","head","leg","eye","feeler","tail"]
most = [1,1,2,1,1,1]
b1 = [0]*6
b2 = [0]*6
t = 0
done = False
while not done:
    name, b = (n1, b1) if t % 2 == 0 else (n2, b2)
    input("%s, press ENTER to roll." % name)
    r = random.randrange(1, 6)
    print("You rolled a %d." % r)
    if r != 1 and b[0] == 0:
        print("You need a body first.")
    elif (r == 4 or r == 5) and b[1] == 0:
        print("You need a head first.")
    elif b[r-1] < most[r-1]:
        b[r-1] += 1
        print("You got: %s." % words[r-1])
    else:
        print("You don't need another %s." % words[r-1])
    print("%s has %d of 7 parts." % (name, sum(b)))
    if sum(b) == 7:
        print(name + " wins!")
        done = True
    t += 1
