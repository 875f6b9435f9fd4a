from random import randint, randrange
def show(s):
    print("Hero:", s["hero"], "HP, Monster:", s["monster"], "HP, Potions:", s["potions"])
def ask(s):
    c = input("Choose (1 = attack, 2 = potion): ").strip()
    if c == "1" or (c == "2" and s["potions"] > 0):
        return c
    print("No potions left!" if c == "2" else "Invalid choice.")
    return ask(s)
def attack(s):
    damage = randrange(4, 10)
    chance = randint(1, 10)
    if chance <= 2:
        print("You miss!")
        return
    s["monster"] = max(s["monster"] - damage, 0)
    print("You hit the monster for", damage, "damage.")
def heal(s):
    before = s["hero"]
    s["hero"] = min(30, before + 10)
    s["potions"] -= 1
    print("You drink a potion and gain", s["hero"] - before, "HP.")
def main():
    s = {"hero": 30, "monster": 25, "potions": 2}
    print("A monster appears!")
    while s["hero"] and s["monster"]:
        show(s)
        if ask(s) == "1": attack(s)
        else: heal(s)
        if s["monster"]:
            d = randrange(3, 9)
            s["hero"] = max(s["hero"] - d, 0)
            print("The monster hits you for", d, "damage.")
    show(s)
    print("You defeated the monster!" if s["hero"] else "You have been defeated.")
main()
