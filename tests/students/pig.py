"""A right program for examples/homework/pig."""

import random

scores = [0, 0]


def holds(is_person, total):
    if not is_person:
        return total >= 20
    while (answer := input("Roll again or hold (r/h)? ")) not in ("r", "h"):
        print("Please enter r or h.")
    return answer == "h"


def take_turn(is_person):
    who, total = "You" if is_person else "Computer", 0
    while (roll := random.randint(1, 6)) != 1:
        total += roll
        print(f"{who} rolled a {roll}. Turn total: {total}")
        if holds(is_person, total):
            print(f"You hold and bank {total} points." if is_person else f"Computer holds and banks {total} points.")
            return total
    print(f"{who} rolled a 1. Pig! No points this turn.")
    return 0


def play(names):
    scores[:] = [0, 0]
    seat = 0
    while True:
        print(f"\n{names[seat]}'s turn.")
        scores[seat] += take_turn(seat == 0)
        print(f"Score: {names[0]} {scores[0]}, Computer {scores[1]}")
        if scores[seat] >= 100:
            return print(f"\n{names[seat]} wins, {scores[seat]} to {scores[1 - seat]}!")
        seat = 1 - seat


print("Welcome to Pig!\nThe first player to reach 100 points wins.")
players = [input("What is your name? "), "Computer"]
play(players)
while input("Play again (y/n)? ") == "y":
    play(players)
print("Thanks for playing!")
