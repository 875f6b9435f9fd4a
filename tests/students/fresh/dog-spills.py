import itertools
import secrets
from dataclasses import dataclass


@dataclass
class Seat:
    number: int
    name: str
    human: bool
    basket: int = 0


def sit(number, bots):
    if input(f"Is player {number} a human or computer (H/C): ").upper() == "H":
        seat = Seat(number, input("Please enter your name: "), True)
        print(f"Welcome {seat.name}.")
    else:
        seat = Seat(number, next(bots), False)
        print(f"Player {number} will be {seat.name}.")
    return seat


print("Welcome to Hi Ho! Cherry-O")
bots = iter(["Alphie", "Bettie", "Deltie", "Gammie"])
seats = [sit(number, bots) for number in range(1, 5)]
for turn, seat in enumerate(itertools.cycle(seats)):
    if seat.number == 1:
        print("Round", turn // 4 + 1)
    print(f"Player {seat.number} {seat.name},", "it is your turn." if seat.human else "A computer Player")
    if seat.human:
        input("Press ENTER to spin: ")
    match secrets.choice([1, 2, 3, 4, "bird", "dog", "spill"]):
        case "spill":
            seat.basket, said = 0, "You spilled your basket."
        case str(animal):
            seat.basket, said = 0 if animal == "dog" else max(0, seat.basket - 2), f"The {animal} strikes!"
        case count if seat.basket + count > 10:
            said = "Overshot."
        case count:
            seat.basket, said = seat.basket + count, f"You picked {count} cherries."
    print(said, f"You now have {seat.basket} cherries.")
    if seat.basket == 10:
        print(f"Hi Ho! Cherry-O, you win.\nYou won the game in {turn // 4 + 1} rounds.")
        break
    if seat.number == 4:
        for s in seats:
            print(f"Player {s.number}: {s.name} {s.basket} a", "human" if s.human else "computer", *"*" * s.basket, *"O" * (10 - s.basket))
        input("Press ENTER to continue: ")
