# ruff: noqa: F821
# A right program for the assignment. A test plants a mistake or a habit by setting one of these names above this text.
import os
import random

for setting, usual in dict(
    FACES="1 2 3 4 bird dog spill", DOG=2, ON_TREE="O", ROUND="Round {}", OWN_GENERATOR=False, LISTED=False,
    ASK_KIND="Is player {} a human or computer (H/C): ", ASK_NAME="Please enter your name: ", PAUSE="Press ENTER to continue: ",
).items():
    globals().setdefault(setting, usual)

faces = FACES.split()
listed = os.environ.get("CHERRYO_SPINS", "").replace(",", " ").split() if LISTED else []


def spin():
    if listed:
        return listed.pop(0)
    return faces[int.from_bytes(os.urandom(4), "big") % len(faces)] if OWN_GENERATOR else random.choice(faces)


def take_turn(basket):
    face = spin()
    if face == "spill":
        basket, words = 0, "You spilled your basket."
    elif not face.isdigit():
        taken = min(basket, DOG if face == "dog" else 2)
        basket, words = basket - taken, f"A {face} took {taken} cherries."
    elif basket + int(face) > 10:
        words = f"You spun {face} but need exactly {10 - basket}."
    else:
        basket, words = basket + int(face), f"You picked {face} cherries."
    print(f"{words} You now have {basket} cherries.")
    return basket


def play():
    print("Welcome to Hi Ho! Cherry-O")
    spare_names, players = ["Alphie", "Bettie", "Deltie", "Gammie"], []
    for seat in range(1, 5):
        is_human = input(ASK_KIND.format(seat)).upper() == "H"
        name = input(ASK_NAME) if is_human else spare_names.pop(0)
        print(f"Welcome {name}." if is_human else f"Player {seat} will be {name}.")
        players.append((seat, name, is_human))
    baskets = dict.fromkeys(range(1, 5), 0)
    for number in range(1, 10_000):
        if ROUND:
            print(ROUND.format(number))
        for seat, name, is_human in players:
            print(f"Player {seat} {name},", "it is your turn." if is_human else "A computer Player")
            if is_human:
                input("Press ENTER to spin: ")
            baskets[seat] = take_turn(baskets[seat])
            if baskets[seat] == 10:
                return print(f"Hi Ho! Cherry-O, you win.\nYou won the game in {number} rounds.")
        for seat, name, is_human in players:
            picture = " *" * baskets[seat] + f" {ON_TREE}" * (10 - baskets[seat])
            print(f"Player {seat}: {name} {baskets[seat]} a {'human' if is_human else 'computer'}{picture}")
        input(PAUSE)


play()
