import random
import time

def pick():
    while True:
        s = input("Pick a horse (1-3): ")
        if s in ("1", "2", "3"):
            return int(s)
        print("There is no such horse.")

def race():
    pos = [0, 0, 0]
    r = 0
    while max(pos) < 10:
        r += 1
        print(f"Round {r}")
        pos = [p + random.randint(1, 3) for p in pos]
        for i, p in enumerate(pos, 1):
            print(f"Horse {i}: {p}")
        time.sleep(0.5)
    if pos.count(max(pos)) > 1:
        print("Photo finish!")
    return pos.index(max(pos)) + 1

print("Welcome to the Horse Race!")
while True:
    bet = pick()
    w = race()
    print(f"Horse {w} wins!")
    print("You won your bet!" if w == bet else "You lost your bet.")
    if input("Race again (y/n)? ").lower() != "y":
        break
print("Goodbye!")
