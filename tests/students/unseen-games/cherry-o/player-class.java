import java.io.*;
import java.util.*;

public class Main {
    static final Random RANDOM = new Random();

    static class Player {
        String name;
        boolean human;
        int basket;

        String spin() {
            int slot = RANDOM.nextInt(7);
            if (slot == 0) {
                basket = 0;
                return "You spilled your basket.";
            }
            if (slot > 4) {
                int taken = basket >= 2 ? 2 : 0;
                basket -= taken;
                return (slot == 5 ? "A bird" : "A dog") + " took " + taken + " cherries.";
            }
            if (basket + slot > 10) return "You spun " + slot + " but need exactly " + (10 - basket) + ".";
            basket += slot;
            return "You picked " + slot + " cherries.";
        }
    }

    public static void main(String[] args) throws IOException {
        BufferedReader reader = new BufferedReader(new InputStreamReader(System.in));
        Iterator<String> bots = List.of("Alphie", "Bettie", "Deltie", "Gammie").iterator();
        ArrayList<Player> players = new ArrayList<>();
        System.out.println("Welcome to Hi Ho! Cherry-O");
        for (int n = 1; n <= 4; n++) {
            Player p = new Player();
            System.out.printf("Is player %d a human or computer (H/C): ", n);
            p.human = reader.readLine().toUpperCase().startsWith("H");
            if (p.human) {
                System.out.print("Please enter your name: ");
                p.name = reader.readLine();
                System.out.printf("Welcome %s.\n", p.name);
            } else {
                p.name = bots.next();
                System.out.printf("Player %d will be %s.\n", n, p.name);
            }
            players.add(p);
        }
        int round = 0;
        while (true) {
            System.out.println("Round " + ++round);
            for (Player p : players) {
                System.out.printf("Player %d %s, ", players.indexOf(p) + 1, p.name);
                if (p.human) {
                    System.out.print("it is your turn.\nPress ENTER to spin: ");
                    reader.readLine();
                } else {
                    System.out.println("A computer Player");
                }
                String result = p.spin();
                System.out.printf("%s You now have %d cherries.\n", result, p.basket);
                if (p.basket == 10) {
                    System.out.printf("Hi Ho! Cherry-O, you win.\nYou won the game in %d rounds.\n", round);
                    return;
                }
            }
            for (Player p : players) {
                System.out.printf("Player %d: %s %d a %s", players.indexOf(p) + 1, p.name, p.basket, p.human ? "human" : "computer");
                for (int c = 1; c <= 10; c++) System.out.print(c <= p.basket ? " *" : " O");
                System.out.println();
            }
            System.out.print("Press ENTER to continue: ");
            reader.readLine();
        }
    }
}
