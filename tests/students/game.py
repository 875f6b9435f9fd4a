"""The game in another language, which takes its spins from CHERRYO_SPINS when that is set."""

import os
import random

FACES = ["1", "2", "3", "4", "bird", "dog", "spill"]
given = os.environ.get("CHERRYO_SPINS", "").replace(",", " ").split()


def take_turn(basket):
    face = given.pop(0) if given else random.choice(FACES)
    if face == "spill":
        print("You spilled your basket. You now have 0 cherries.")
        return 0
    if not face.isdigit():
        print(f"A {face} came.")
        return max(0, basket - 2)
    if basket + int(face) > 10:
        print("Too many.")
        return basket
    print(f"You picked {face} cherries. You now have {basket + int(face)} cherries.")
    return basket + int(face)


print("Welcome to Hi Ho! Cherry-O")
spare_names = ["Alphie", "Bettie", "Deltie", "Gammie"]
players = []
for seat in range(1, 5):
    is_human = input(f"Is player {seat} a human or computer (H/C): ").upper() == "H"
    name = input("Please enter your name: ") if is_human else spare_names.pop(0)
    print(f"Welcome {name}." if is_human else f"Player {seat} will be {name}.")
    players.append((seat, name, is_human))

baskets = dict.fromkeys(range(1, 5), 0)
for round_number in range(1, 10_000):
    print("Round", round_number)
    for seat, name, is_human in players:
        print(f"Player {seat} {name},", "it is your turn." if is_human else "A computer Player")
        if is_human:
            input("Press ENTER to spin: ")
        baskets[seat] = take_turn(baskets[seat])
        if baskets[seat] == 10:
            print(f"Hi Ho! Cherry-O, you win.\nYou won the game in {round_number} rounds.")
            raise SystemExit
    for seat, name, is_human in players:
        picture = " *" * baskets[seat] + " O" * (10 - baskets[seat])
        print(f"Player {seat}: {name} {baskets[seat]} a {'human' if is_human else 'computer'}{picture}")
    input("Press ENTER to continue: ")
