import java.io.*;
import java.util.concurrent.ThreadLocalRandom;

public class Main {
    static int destination(int square) {
        return switch (square) {
            case 3 -> 22;
            case 5 -> 8;
            case 11 -> 26;
            case 17 -> 4;
            case 19 -> 7;
            case 20 -> 29;
            case 21 -> 9;
            case 27 -> 1;
            default -> square;
        };
    }

    public static void main(String[] args) throws IOException {
        BufferedReader br = new BufferedReader(new InputStreamReader(System.in));
        System.out.println("Chutes and Ladders");
        System.out.print("Ready to play? (y/n) ");
        if (!"y".equals(br.readLine())) {
            System.out.println("Maybe next time.");
            System.exit(0);
        }
        int n;
        while (true) {
            System.out.print("How many players? ");
            try {
                n = Integer.parseInt(br.readLine().trim());
            } catch (NumberFormatException e) {
                n = 0;
            }
            if (n >= 2 && n <= 4) break;
            System.out.println("Sorry, 2 to 4 can play.");
        }
        int[] pos = new int[n];
        int turn = 0;
        while (true) {
            for (int p = 0; p < n; p++) {
                turn++;
                System.out.printf("%nTurn %d: Player %d is on square %d. Press ENTER to spin.", turn, p + 1, pos[p]);
                br.readLine();
                int spin = ThreadLocalRandom.current().nextInt(1, 7);
                int land = pos[p] + spin;
                if (land > 30) {
                    System.out.printf("You spun a %d, which is too far. Stay on %d.%n", spin, pos[p]);
                    continue;
                }
                System.out.printf("You spun a %d and move to %d.%n", spin, land);
                pos[p] = destination(land);
                if (pos[p] > land) System.out.printf("A ladder! Climb to %d.%n", pos[p]);
                if (pos[p] < land) System.out.printf("A chute! Slide to %d.%n", pos[p]);
                if (pos[p] == 30) {
                    System.out.printf("%nPlayer %d wins after %d turns!%n", p + 1, turn);
                    System.exit(0);
                }
            }
        }
    }
}
