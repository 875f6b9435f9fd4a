import random
print("Welcome to Chuck-a-Luck!")
money = 100
go = "y"
while go == "y":
    print("You have $" + str(money) + ".")
    bet = int(input("Your bet: "))
    while bet <= 0 or bet > money:
        print("Invalid bet.")
        bet = int(input("Your bet: "))
    num = int(input("Your number (1-6): "))
    while num < 1 or num > 6:
        print("Invalid number.")
        num = int(input("Your number (1-6): "))
    d1 = random.randrange(1, 6)
    d2 = random.randrange(1, 6)
    d3 = random.randrange(1, 6)
    print("Dice:", d1, d2, d3)
    m = 0
    if d1 == num: m += 1
    if d2 == num: m += 1
    if d3 == num: m += 1
    print("Matches:", m)
    if m == 0:
        money -= bet
        print("You lose $" + str(bet) + ".")
    else:
        won = bet * m
        if m == 3:
            won = bet * 10
        money += won
        print("You win $" + str(won) + ".")
    go = "n"
    if money == 0:
        print("You are broke!")
    elif money >= 200:
        print("You are rich!")
    else:
        go = input("Play again? (y/n) ")
print("You leave with $" + str(money) + ".")
