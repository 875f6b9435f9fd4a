import random
print("Welcome to Dice Blackjack!")
w = 0; l = 0; n = 0; again = "y"
while again == "y":
    n += 1
    print("Round", n)
    a = random.randint(1, 6); b = random.randint(1, 6)
    t = a + b
    print("You rolled ", a, " and ", b, ". Your total is ", t, ".", sep="")
    c = ""
    while t < 21 and c != "s":
        c = input("Hit or stand? (h/s): ")
        if c == "h":
            a = random.randint(1, 6); t += a
            print("You rolled ", a, ". Your total is ", t, ".", sep="")
        elif c != "s":
            print("Invalid choice.")
    if t > 21:
        print("You bust!"); print("Dealer wins the round."); l += 1
    else:
        d = 0
        while d <= 17:
            a = random.randint(1, 6); d += a
            print("Dealer rolled ", a, ". Dealer total is ", d, ".", sep="")
        if d > 21:
            print("Dealer busts!"); print("You win the round."); w += 1
        elif t > d:
            print("You win the round."); w += 1
        elif t == d:
            print("Push.")
            l += 1
        else:
            print("Dealer wins the round."); l += 1
    print("Wins: You ", w, ", Dealer ", l, sep="")
    again = input("Play again? (y/n): ")
print("Thanks for playing!")
