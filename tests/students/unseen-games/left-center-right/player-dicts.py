import random

SIDES = {1: ".", 2: ".", 3: ".", 4: "L", 5: "C", 6: "R"}


def setup():
    count = int(input("How many players (3-6)? "))
    while count < 3 or count > 6:
        print("Please enter a number from 3 to 6.")
        count = int(input("How many players (3-6)? "))
    players = []
    for i in range(1, count + 1):
        players.append({"name": input("Name of player " + str(i) + ": "), "chips": 3})
    return players


def take_turn(players, seat):
    me = players[seat]
    dice = min(me["chips"], 3)
    word = " dice." if dice > 1 else " die."
    input(me["name"] + ", press ENTER to roll " + str(dice) + word)
    rolls = []
    for _ in range(dice):
        rolls.append(SIDES[random.randint(1, 6)])
    print(me["name"] + " rolls: " + " ".join(rolls))
    for letter, step in (("L", 1), ("C", 0), ("R", -1)):
        for _ in range(rolls.count(letter)):
            me["chips"] -= 1
            if step == 0:
                print("  " + me["name"] + " puts a chip in the center.")
            else:
                other = players[(seat + step) % len(players)]
                other["chips"] += 1
                print("  " + me["name"] + " passes a chip to " + other["name"] + ".")
    if rolls.count(".") == dice:
        print("  " + me["name"] + " keeps every chip.")
    return rolls.count("C")


def main():
    print("Welcome to Left-Center-Right!")
    players = setup()
    print("Everyone starts with 3 chips.")
    pot = 0
    number = 1
    while True:
        print("\n--- Round", number, "---")
        for seat in range(len(players)):
            if players[seat]["chips"] == 0:
                print(players[seat]["name"], "has no chips and is skipped.")
                continue
            pot += take_turn(players, seat)
            still_in = [p["name"] for p in players if p["chips"] > 0]
            if len(still_in) == 1:
                print("\n" + still_in[0], "is the only player with chips and wins the pot of " + str(pot) + "!")
                return
        parts = [p["name"] + " " + str(p["chips"]) for p in players]
        print("Chips: " + ", ".join(parts) + " | Center: " + str(pot))
        number += 1


main()
