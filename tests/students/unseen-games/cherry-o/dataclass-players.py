import random
from dataclasses import dataclass

SPINNER = ["spill", "dog", "bird", 1, 2, 3, 4]


@dataclass
class Player:
    number: int
    name: str
    kind: str
    basket: int = 0

    def spin(self):
        result = SPINNER[random.randrange(0, len(SPINNER) - 1)]
        if result == "spill":
            self.basket = 0
            return "You spilled your basket."
        if result in ("dog", "bird"):
            lost = min(2, self.basket)
            self.basket -= lost
            return f"A {result} took {lost} cherries."
        if self.basket + result > 10:
            return f"You spun {result} but need exactly {10 - self.basket}."
        self.basket += result
        return f"You picked {result} cherries."


def main():
    print("Welcome to Hi Ho! Cherry-O")
    bots = ["Alphie", "Bettie", "Deltie", "Gammie"]
    players = []
    for n in range(1, 5):
        if input(f"Is player {n} a human or computer (H/C): ").upper() == "H":
            players.append(Player(n, input("Please enter your name: "), "human"))
            print(f"Welcome {players[-1].name}.")
        else:
            players.append(Player(n, bots.pop(0), "computer"))
            print(f"Player {n} will be {players[-1].name}.")
    rounds = 0
    while True:
        rounds += 1
        print("Round", rounds)
        for p in players:
            if p.kind == "human":
                print(f"Player {p.number} {p.name}, it is your turn.")
                input("Press ENTER to spin: ")
            else:
                print(f"Player {p.number} {p.name}, A computer Player")
            message = p.spin()
            print(message, f"You now have {p.basket} cherries.")
            if p.basket == 10:
                print("Hi Ho! Cherry-O, you win.")
                print(f"You won the game in {rounds} rounds.")
                return
        for p in players:
            print(f"Player {p.number}: {p.name} {p.basket} a {p.kind}" + " *" * p.basket + " O" * (10 - p.basket))
        input("Press ENTER to continue: ")


main()
