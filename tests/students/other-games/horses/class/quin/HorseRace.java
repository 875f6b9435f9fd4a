import java.util.Scanner;
public class HorseRace {
    static void moveAll(int[] p) { for (int i = 0; i < p.length; i++) p[i] += (int) (Math.random() * 3 + 1); }
    static void show(int r, int[] p) {
        System.out.printf("Round %d%n", r);
        for (int i = 0; i < p.length; i++) System.out.printf("Horse %d: %d%n", i + 1, p[i]);
    }
    static int leader(int[] p) { int b = 0; for (int i = 1; i < p.length; i++) if (p[i] > p[b]) b = i; return b; }
    public static void main(String[] args) {
        Scanner sc = new Scanner(System.in);
        System.out.println("Welcome to the Horse Race!");
        boolean go = true;
        while (go) {
            int pick;
            while (true) {
                System.out.print("Pick a horse (1-3): ");
                pick = Integer.parseInt(sc.nextLine().trim());
                if (pick >= 1 && pick <= 3) break;
                System.out.println("There is no such horse.");
            }
            int[] p = new int[3];
            for (int r = 1; p[leader(p)] < 10; r++) { moveAll(p); show(r, p); }
            int w = leader(p), n = 0;
            for (int x : p) if (x == p[w]) n++;
            if (n > 1) System.out.println("Photo finish!");
            System.out.println("Horse " + (w + 1) + " wins!");
            if (pick == w + 1) System.out.println("You won your bet!"); else System.out.println("You lost your bet.");
            System.out.print("Race again (y/n)? ");
            go = sc.nextLine().equals("y");
        }
        System.out.println("Goodbye!");
    }
}
