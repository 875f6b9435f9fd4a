from random import randint
tort = 1
hare = 1
time = 0
print("BANG!!! AND THEY'RE OFF!!!")
while tort < 30 and hare < 30:
    time = time + 1
    r = randint(1, 10)
    if r < 5:
        tort += 3
    elif r <= 7:
        tort -= 6
    else:
        tort += 1
    r = randint(1, 10)
    if r in (3, 4):
        hare += 9
    elif r == 5:
        hare -= 12
    elif r in (6, 7, 8):
        hare += 1
    elif r in (9, 10):
        hare -= 2
    if tort < 1: tort = 1
    if hare < 1: hare = 1
    if tort > 30: tort = 30
    if hare > 30: hare = 30
    print("Tick " + str(time) + ": tortoise " + str(tort) + ", hare " + str(hare))
    if tort == hare:
        print("OUCH!!!")
if tort == 30 and hare == 30:
    print("It's a tie.")
elif tort == 30:
    print("TORTOISE WINS!!! YAY!!!")
else:
    print("Hare wins. Yuch.")
print("The race took", time, "ticks.")
