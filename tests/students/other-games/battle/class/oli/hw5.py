import random
hero, monster, potions = 30, 25, 2
print("A monster appears!")
while hero > 0 and monster > 0:
    print(f"Hero: {hero} HP, Monster: {monster} HP, Potions: {potions}")
    while True:
        act = int(input("Choose (1 = attack, 2 = potion): "))
        if act == 2 and potions == 0:
            print("No potions left!")
        elif act in (1, 2):
            break
        else:
            print("Invalid choice.")
    if act == 1:
        if random.randint(1, 10) <= 3:
            print("You miss!")
        else:
            damage = random.randint(4, 9)
            monster = max(0, monster - damage)
            print(f"You hit the monster for {damage} damage.")
    else:
        gain = min(10, 30 - hero)
        hero += gain
        potions -= 1
        print(f"You drink a potion and gain {gain} HP.")
    if monster > 0:
        damage = random.randint(3, 8)
        hero = max(0, hero - damage)
        print(f"The monster hits you for {damage} damage.")
print(f"Hero: {hero} HP, Monster: {monster} HP, Potions: {potions}")
print("You defeated the monster!" if monster == 0 else "You have been defeated.")
