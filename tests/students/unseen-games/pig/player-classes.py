import random
import time


class Human:
    subject = "You"

    def __init__(self, name):
        self.name = name
        self.score = 0

    def holds(self, total):
        while True:
            answer = input("Roll again or hold (r/h)? ")
            if answer == "h":
                print(f"You hold and bank {total} points.")
                return True
            if answer == "r":
                return False
            print("Please enter r or h.")

    def turn(self):
        print(f"\n{self.name}'s turn.")
        total = 0
        while True:
            roll = random.choice([1, 2, 3, 4, 5, 6])
            if roll == 1:
                print(f"{self.subject} rolled a 1. Pig! No points this turn.")
                return
            total += roll
            print(f"{self.subject} rolled a {roll}. Turn total: {total}")
            if self.holds(total):
                self.score += total
                return


class Computer(Human):
    subject = "Computer"

    def holds(self, total):
        time.sleep(0.1)
        if total >= 20:
            print(f"Computer holds and banks {total} points.")
        return total >= 20


def play(name):
    you, cpu = Human(name), Computer("Computer")
    current, other = you, cpu
    while True:
        current.turn()
        print(f"Score: {name} {you.score}, Computer {cpu.score}")
        if current.score >= 100:
            print(f"\n{current.name} wins, {current.score} to {other.score}!")
            return
        current, other = other, current


if __name__ == "__main__":
    print("Welcome to Pig!")
    print("The first player to reach 100 points wins.")
    user = input("What is your name? ")
    play(user)
    while input("Play again (y/n)? ") == "y":
        play(user)
    print("Thanks for playing!")
