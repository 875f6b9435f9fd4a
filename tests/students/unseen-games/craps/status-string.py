from random import randint

money = 10
print("Welcome to Craps. You have $10.")

while money > 0 and money < 20:
    text = input("Your bet (0 to quit)? ").strip()
    if not text.isdigit() or int(text) > money:
        print("You can bet from 0 to %d." % money)
        continue
    bet = int(text)
    if bet == 0:
        print("You leave with $%d." % money)
        quit()

    point = 0
    status = "rolling"
    while status == "rolling":
        d1 = randint(1, 6)
        d2 = randint(1, 6)
        total = d1 + d2
        print("You rolled %d + %d = %d" % (d1, d2, total))
        if total == 2 or total == 3 or total == 12:
            status = "lost"
        elif point == 0:
            if total == 7 or total == 11:
                status = "won"
            else:
                point = total
                print("The point is %d." % point)
        elif total == point:
            status = "won"
        elif total == 7:
            status = "lost"

    if status == "won":
        money += bet
        print("You win! You have $%d." % money)
    else:
        money -= bet
        print("You lose. You have $%d." % money)

if money == 0:
    print("You are broke.")
else:
    print("You doubled your money!")
