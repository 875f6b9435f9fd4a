from random import randrange
class Horse:
    def __init__(self, n):
        self.n = n
        self.pos = 0
    def run(self):
        self.pos += randrange(1, 3)
def play():
    bet = int(input("Pick a horse (1-3): "))
    while bet not in [1, 2, 3]:
        print("There is no such horse.")
        bet = int(input("Pick a horse (1-3): "))
    horses = [Horse(1), Horse(2), Horse(3)]
    r = 1
    while all(h.pos < 10 for h in horses):
        print("Round {}".format(r))
        for h in horses:
            h.run()
            print("Horse {}: {}".format(h.n, h.pos))
        r += 1
    order = sorted(horses, key=lambda h: -h.pos)
    if order[0].pos == order[1].pos:
        print("Photo finish!")
    print("Horse {} wins!".format(order[0].n))
    if order[0].n == bet:
        print("You won your bet!")
    else:
        print("You lost your bet.")
print("Welcome to the Horse Race!")
play()
while input("Race again (y/n)? ") == "y":
    play()
print("Goodbye!")
