import java.util.Random;
public class TortoiseHare {
    static Random rand = new Random();
    static int keep(int p) { return p < 1 ? 1 : p > 30 ? 30 : p; }
    static int tortoise(int p) {
        int r = rand.nextInt(10) + 1;
        if (r <= 5) return keep(p + 3);
        if (r <= 7) return keep(p - 6);
        return keep(p + 1);
    }
    static int hare(int p) {
        int r = rand.nextInt(10) + 1;
        if (r <= 2) return p;
        if (r <= 4) return keep(p + 9);
        if (r == 5) return keep(p - 12);
        if (r <= 8) return keep(p + 1);
        return keep(p - 2);
    }
    public static void main(String[] args) {
        int t = 1, h = 1, tick = 1;
        System.out.println("BANG!!! AND THEY'RE OFF!!!");
        while (t < 30 && h < 30) {
            t = tortoise(t); h = hare(h);
            System.out.println("Tick " + tick + ": tortoise " + t + ", hare " + h);
            if (t == h) System.out.println("OUCH!!!");
            tick++;
        }
        if (t == h) System.out.println("It's a tie.");
        else if (t == 30) System.out.println("TORTOISE WINS!!! YAY!!!");
        else System.out.println("Hare wins. Yuch.");
        System.out.println("The race took " + tick + " ticks.");
    }
}
