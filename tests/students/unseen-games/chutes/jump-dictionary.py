import random
import sys

JUMPS = {3: 22, 5: 8, 11: 26, 20: 29, 17: 4, 19: 7, 21: 9, 27: 1}


def get_players():
    while True:
        text = input("How many players? ").strip()
        if text.isdigit() and 2 <= int(text) <= 4:
            return int(text)
        print("Sorry, 2 to 4 can play.")


def move(square):
    spin = random.randrange(1, 7)
    if square + spin > 30:
        print("You spun a {}, which is too far. Stay on {}.".format(spin, square))
        return square
    square += spin
    print("You spun a {} and move to {}.".format(spin, square))
    end = JUMPS.get(square, square)
    if end > square:
        print("A ladder! Climb to {}.".format(end))
    elif end < square:
        print("A chute! Slide down to {}.".format(end))
    return end


def main():
    print("Chutes and Ladders")
    if input("Ready to play? (y/n) ") != "y":
        print("Maybe next time.")
        sys.exit()
    squares = [0] * get_players()
    turn = 0
    while 30 not in squares:
        i = turn % len(squares)
        turn += 1
        print()
        input("Turn {}: Player {} is on square {}. Press ENTER to spin.".format(turn, i + 1, squares[i]))
        squares[i] = move(squares[i])
    print("\nPlayer {} wins after {} turns!".format(i + 1, turn))


main()
