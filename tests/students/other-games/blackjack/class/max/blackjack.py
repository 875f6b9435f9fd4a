import random, time
FACES = [1, 2, 3, 4, 5, 6]
def play_round():
    hand = [random.choice(FACES) for _ in range(2)]
    print(f"You rolled {hand[0]} and {hand[1]}. Your total is {sum(hand)}.")
    while sum(hand) < 21:
        c = input("Hit or stand? (h/s): ").lower()
        if c == "h":
            hand.append(random.choice(FACES))
            print(f"You rolled {hand[-1]}. Your total is {sum(hand)}.")
        elif c == "s":
            break
        else:
            print("Invalid choice.")
    if sum(hand) > 21:
        print("You bust!")
        return "dealer"
    d = []
    while sum(d) < 17:
        time.sleep(0.5)
        d.append(random.choice(FACES))
        print(f"Dealer rolled {d[-1]}. Dealer total is {sum(d)}.")
    if sum(d) > 21:
        print("Dealer busts!")
        return "you"
    if sum(d) == sum(hand):
        return "push"
    return "you" if sum(hand) > sum(d) else "dealer"
print("Welcome to Dice Blackjack!")
results = []
while True:
    print("Round", len(results) + 1)
    results.append(play_round())
    print({"you": "You win the round.", "dealer": "Dealer wins the round.", "push": "Push."}[results[-1]])
    print(f"Wins: You {results.count('you')}, Dealer {results.count('dealer')}")
    if input("Play again? (y/n): ").lower() != "y":
        break
print("Thanks for playing!")
