import random
def ask(q, lo, hi):
    while True:
        v = int(input(q))
        if lo <= v <= hi:
            return v
        print(f"Please enter a number from {lo} to {hi}.")
def play(names):
    queue = [(n, ask(f"{n}, choose your knock-out number: ", 6, 9)) for n in names]
    while len(queue) > 1:
        n, k = queue.pop(0)
        input(f"{n}, press ENTER to roll.")
        total = sum(random.choices(range(1, 7), k=2))
        print(f"{n} rolled {total}.")
        if total == k:
            print(f"{n} is knocked out!")
        else:
            queue.append((n, k))
    print(f"{queue[0][0]} wins!")
print("Welcome to Knock Out!")
names = [input(f"Player {i+1}, enter your name: ") for i in range(ask("How many players? ", 2, 4))]
while True:
    play(names)
    if input("Play again? (y/n) ").lower() != "y":
        break
print("Thanks for playing!")
