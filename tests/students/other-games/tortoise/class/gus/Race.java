public class Race {
    public static void main(String[] args) {
        int t = 1, h = 1, tick = 0;
        System.out.println("BANG!!! AND THEY'RE OFF!!!");
        while (t < 30 && h < 30) {
            double r = Math.random();
            if (r < 0.5) t += 3; else if (r < 0.7) t -= 6; else t += 1;
            r = Math.random();
            if (r < 0.2) h += 0; else if (r < 0.4) h += 9; else if (r < 0.5) h -= 12; else if (r < 0.8) h += 1; else h -= 2;
            t = Math.min(30, Math.max(1, t));
            h = Math.min(30, Math.max(1, h));
            tick++;
            System.out.println("Tick " + tick + ": tortoise " + t + ", hare " + h);
            if (t == h) System.out.println("OUCH!!!");
        }
        if (t == 30 && h == 30) System.out.println("It's a tie.");
        else if (t == 30) System.out.println("TORTOISE WINS!!! YAY!!!");
        else System.out.println("Hare wins. Yuch.");
        System.out.println("The race took " + tick + " ticks.");
    }
}
