import java.util.Random;
abstract class Animal {
    protected Random rng = new Random();
    int square = 1;
    abstract int step();
    void move() { square += step(); if (square < 1) square = 1; if (square > 30) square = 30; }
}
class Tortoise extends Animal {
    int step() { int r = rng.nextInt(100); if (r < 50) return 3; if (r < 70) return -6; return 1; }
}
class Hare extends Animal {
    int step() { int r = rng.nextInt(100); if (r < 20) return 0; if (r < 40) return 9; if (r < 50) return -12; if (r < 80) return 1; return -2; }
}
public class Main {
    public static void main(String[] args) {
        Animal t = new Tortoise(), h = new Hare();
        System.out.println("BANG!!! AND THEY'RE OFF!!!");
        int n = 0;
        do {
            t.move(); h.move(); n++;
            System.out.printf("Tick %d: tortoise %d, hare %d%n", n, t.square, h.square);
            if (t.square == h.square) System.out.println("OUCH!!!");
        } while (t.square < 30 && h.square < 30);
        System.out.println(t.square == h.square ? "It's a tie." : t.square == 30 ? "TORTOISE WINS!!! YAY!!!" : "Hare wins. Yuch.");
        System.out.printf("The race took %d ticks.%n", n);
    }
}
