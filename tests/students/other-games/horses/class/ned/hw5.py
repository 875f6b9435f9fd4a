import random
print("Welcome to the Horse Race!")
again = "y"
rnd = 0
while again == "y":
    bet = int(input("Pick a horse (1-3): "))
    while bet < 1 or bet > 3:
        print("There is no such horse.")
        bet = int(input("Pick a horse (1-3): "))
    horses = {1: 0, 2: 0, 3: 0}
    while max(horses.values()) < 10:
        rnd += 1
        print("Round", rnd)
        for h in horses:
            horses[h] += random.choice([1, 2, 3])
            print("Horse " + str(h) + ":", horses[h])
    leaders = [h for h in horses if horses[h] == max(horses.values())]
    if len(leaders) > 1:
        print("Photo finish!")
    print("Horse", leaders[0], "wins!")
    if bet == leaders[0]:
        print("You won your bet!")
    else:
        print("You lost your bet.")
    again = input("Race again (y/n)? ")
print("Goodbye!")
