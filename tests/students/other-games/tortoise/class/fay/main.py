import random

class Racer:
    def __init__(self, moves):
        self.square = 1
        self.moves = moves
    def move(self):
        self.square += random.choice(self.moves)
        self.square = min(max(self.square, 1), 30)

tortoise = Racer([3]*5 + [-6]*2 + [1]*3)
hare = Racer([0]*2 + [8]*2 + [-12] + [1]*3 + [-2]*2)
print("BANG!!! AND THEY'RE OFF!!!")
ticks = 0
while max(tortoise.square, hare.square) < 30:
    tortoise.move()
    hare.move()
    ticks += 1
    print("Tick {}: tortoise {}, hare {}".format(ticks, tortoise.square, hare.square))
    if tortoise.square == hare.square and hare.square != 1:
        print("OUCH!!!")
if tortoise.square > hare.square:
    print("TORTOISE WINS!!! YAY!!!")
elif tortoise.square < hare.square:
    print("Hare wins. Yuch.")
else:
    print("It's a tie.")
print("The race took {} ticks.".format(ticks))
