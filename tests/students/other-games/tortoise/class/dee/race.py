import random

def clamp(x):
    return max(1, min(30, x))

def main():
    print("BANG!!! AND THEY'RE OFF!!!")
    t = h = 1
    tick = 0
    while t < 30 and h < 30:
        tick += 1
        t = clamp(t + random.choices([3, -6, 1], weights=[50, 20, 30])[0])
        h = clamp(h + random.choices([0, 9, -12, 1, -2], weights=[20, 20, 10, 30, 20])[0])
        print(f"Tick {tick}: tortoise {t}, hare {h}")
        if t == h:
            print("OUCH!!!")
    if t == h:
        print("It's a tie.")
    elif t == 30:
        print("TORTOISE WINS!!! YAY!!!")
    else:
        print("Hare wins. Yuch.")
    print(f"The race took {tick} ticks.")

if __name__ == "__main__":
    main()
