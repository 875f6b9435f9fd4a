import random

def get_number(prompt, low, high, complaint):
    n = int(input(prompt))
    while n < low or n > high:
        print(complaint)
        n = int(input(prompt))
    return n

def main():
    print("Welcome to the Game of Sticks!")
    sticks = get_number("How many sticks are on the table (10-100)? ", 10, 100, "Please enter a number between 10 and 100.")
    turn = random.choice(["human", "computer"])
    print("You go first." if turn == "human" else "The computer goes first.")
    while True:
        print()
        print("There is 1 stick on the table." if sticks == 1 else f"There are {sticks} sticks on the table.")
        if turn == "human":
            sticks -= get_number("How many sticks do you take (1-3)? ", 1, min(3, sticks), "You can't take that many.")
            if sticks == 0:
                print("You took the last stick. You lose!")
                return
            turn = "computer"
        else:
            n = random.randint(1, min(3, sticks))
            print(f"The computer takes {n}.")
            sticks -= n
            if sticks == 0:
                print("The computer took the last stick. You win!")
                return
            turn = "human"

if __name__ == "__main__":
    main()
