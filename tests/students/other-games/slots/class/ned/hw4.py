import random
fruits = ["Cherries", "Oranges", "Plums", "Bells", "Melons", "Bars"]
money = 100
totalBet = 0
totalWon = 0
win = 0
playing = "y"
print("Welcome to the Slot Machine!")
while playing == "y":
    print("You have $" + str(money) + ".")
    bet = int(input("Enter your bet: "))
    while bet <= 0 or bet > money:
        print("Invalid bet.")
        bet = int(input("Enter your bet: "))
    money = money - bet
    totalBet = totalBet + bet
    a = fruits[random.randint(0, 5)]
    b = fruits[random.randint(0, 5)]
    c = fruits[random.randint(0, 5)]
    print(a, b, c, sep=" | ")
    if a == b == c:
        win = bet * 3
        print("Jackpot! You win $" + str(win) + ".")
    elif a == b or b == c or a == c:
        win = bet * 2
        print("Two match! You win $" + str(win) + ".")
    else:
        print("No match. You lose $" + str(bet) + ".")
    money = money + win
    totalWon = totalWon + win
    if money == 0:
        print("You are broke!")
        playing = "n"
    else:
        playing = input("Play again (y/n)? ")
print("Total bet: $" + str(totalBet))
print("Total won: $" + str(totalWon))
print("You leave with $" + str(money) + ".")
