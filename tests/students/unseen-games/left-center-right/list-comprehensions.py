import itertools
import random
import sys

print("Welcome to Left-Center-Right!")
answer = input("How many players (3-6)? ").strip()
while answer not in ("3", "4", "5", "6"):
    print("Please enter a number from 3 to 6.")
    answer = input("How many players (3-6)? ").strip()
n = int(answer)
names = [input(f"Name of player {i + 1}: ") for i in range(n)]
chips = [3] * n
center = 0
print("Everyone starts with 3 chips.")

for rnd in itertools.count(1):
    print(f"\n--- Round {rnd} ---")
    for i, name in enumerate(names):
        if not chips[i]:
            print(f"{name} has no chips and is skipped.")
            continue
        k = min(3, chips[i])
        input(f"{name}, press ENTER to roll {k} {'die' if k == 1 else 'dice'}.")
        faces = [random.choice("L.C.R.") for _ in range(k)]
        print(f"{name} rolls:", *faces)
        if set(faces) == {"."}:
            print(f"  {name} keeps every chip.")
        for face in faces:
            if face == "C":
                chips[i] -= 1
                center += 1
                print(f"  {name} puts a chip in the center.")
            elif face != ".":
                j = (i + 1) % n if face == "L" else i - 1
                chips[i] -= 1
                chips[j] += 1
                print(f"  {name} passes a chip to {names[j]}.")
        left = [who for who, c in zip(names, chips) if c]
        if len(left) == 1:
            print(f"\n{left[0]} is the only player with chips and wins the pot of {center}!")
            sys.exit(0)
    print("Chips:", ", ".join(f"{who} {c}" for who, c in zip(names, chips)), "| Center:", center)
