import java.util.Scanner;
public class Race {
    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        System.out.println("Welcome to the Horse Race!");
        do {
            System.out.print("Pick a horse (1-3): ");
            int pick = in.nextInt();
            while (pick < 1 || pick > 3) {
                System.out.println("There is no such horse.");
                System.out.print("Pick a horse (1-3): ");
                pick = in.nextInt();
            }
            Horse[] hs = {new Horse(), new Horse(), new Horse()};
            int best = 0, round = 0;
            while (best < 10) {
                System.out.println("Round " + (++round));
                for (int i = 0; i < 3; i++) {
                    hs[i].move();
                    System.out.println("Horse " + (i + 1) + ": " + hs[i].getPosition());
                    best = Math.max(best, hs[i].getPosition());
                }
            }
            int winner = 0, count = 0;
            for (int i = 2; i >= 0; i--) if (hs[i].getPosition() == best) { winner = i + 1; count++; }
            if (count > 1) System.out.println("Photo finish!");
            System.out.println("Horse " + winner + " wins!");
            System.out.println(winner == pick ? "You won your bet!" : "You lost your bet.");
            System.out.print("Race again (y/n)? ");
        } while (in.next().equalsIgnoreCase("y"));
        System.out.println("Goodbye!");
    }
}
