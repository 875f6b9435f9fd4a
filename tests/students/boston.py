"""A right program for tests/fixtures/games/boston.yaml."""

import random

ROUNDS = 3


def roll(dice):
    return [random.randint(1, 6) for _ in range(dice)]


def ask(prompt, good, complaint):
    while (answer := input(prompt)) not in good:
        print(complaint)
    return answer


def turn(name):
    print(f"{name}'s turn.")
    first = roll(3)
    print(f"Dice: {first[0]} {first[1]} {first[2]}. Kept {max(first)}.")
    second = roll(2)
    print(f"Two left: {second[0]} {second[1]}. Kept {max(second)}.")
    [last] = roll(1)
    total = max(first) + max(second) + last
    print(f"Last die: {last}. Total {total}.")
    if ask("Double or nothing (y/n)? ", ["y", "n"], "Please enter y or n.") == "n":
        return total
    [die] = roll(1)
    if die >= 5:
        print(f"You rolled {die}. Doubled!")
        return 2 * total
    print(f"You rolled {die}. Lost it!")
    return 0


def ask_count():
    return int(ask("How many players (2-4)? ", ["2", "3", "4"], "Please enter a number from 2 to 4."))


print("Going to Boston!")
names = [input(f"Name of player {seat + 1}? ") for seat in range(ask_count())]
scores = [0] * len(names)
for number in range(1, ROUNDS + 1):
    print(f"\nRound {number}")
    for seat, name in enumerate(names):
        scores[seat] += turn(name)
    print("Scores: " + ", ".join(f"{name} {score}" for name, score in zip(names, scores)))
best = max(scores)
if scores.count(best) > 1:
    print(f"It's a tie at {best} points!")
else:
    print(f"{names[scores.index(best)]} wins with {best} points!")
