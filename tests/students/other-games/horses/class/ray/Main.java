import java.util.*;
public class Main {
    public static void main(String[] args) {
        Scanner kb = new Scanner(System.in);
        Random gen = new Random();
        System.out.println("Welcome to the Horse Race!");
        char again = 'y';
        while (again == 'y') {
            System.out.print("Pick a horse (1-3): ");
            int pick = kb.nextInt();
            while (pick < 0 || pick > 3) {
                System.out.println("There is no such horse.");
                System.out.print("Pick a horse (1-3): ");
                pick = kb.nextInt();
            }
            int a = 0, b = 0, c = 0, round = 1;
            do {
                System.out.println("Round " + round);
                a += gen.nextInt(3) + 1; System.out.println("Horse 1: " + a);
                b += gen.nextInt(3) + 1; System.out.println("Horse 2: " + b);
                c += gen.nextInt(3) + 1; System.out.println("Horse 3: " + c);
                round++;
            } while (a < 10 && b < 10 && c < 10);
            int w;
            if (a >= b && a >= c) { w = 1; if (a == b || a == c) System.out.println("Photo finish!"); }
            else if (b >= c) { w = 2; if (b == c) System.out.println("Photo finish!"); }
            else w = 3;
            System.out.println("Horse " + w + " wins!");
            if (w == pick) System.out.println("You won your bet!"); else System.out.println("You lost your bet.");
            System.out.print("Race again (y/n)? ");
            again = kb.next().charAt(0);
        }
        System.out.println("Goodbye!");
    }
}
