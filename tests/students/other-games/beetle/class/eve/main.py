from random import randrange
class Player:
    def __init__(self, name):
        self.name = name
        self.left = {"body":1,"head":1,"leg":2,"eye":1,"feeler":1,"tail":1}
    def count(self):
        return 7 - sum(self.left.values())
    def play(self):
        print(f"{self.name}, press ENTER to roll.")
        input()
        r = randrange(1, 7)
        print(f"You rolled a {r}.")
        part = list(self.left)[r-1]
        if r > 1 and self.left["body"]: print("You need a body first.")
        elif r in (4,5) and self.left["head"]: print("You need a head first.")
        elif self.left[part] == 0: print(f"You don't need another {part}.")
        else:
            self.left[part] -= 1
            print(f"You got: {part}.")
        print(f"{self.name} has {self.count()} of 7 parts.")
def main():
    print("Welcome to Beetle!")
    a = Player(input("Player 1, enter your name: ").strip())
    b = Player(input("Player 2, enter your name: ").strip())
    while a.count() < 7 and b.count() < 7:
        a.play()
        b.play()
    print(f"{a.name if a.count() == 7 else b.name} wins!")
if __name__ == "__main__":
    main()
