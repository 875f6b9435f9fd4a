import java.util.*;

public class Main {
    public static void main(String[] args) {
        Scanner scan = new Scanner(System.in);
        Random gen = new Random(System.nanoTime());
        String[] sides = {"L", "C", "R", ".", ".", "."};
        System.out.println("Welcome to Left-Center-Right!");
        int n;
        while (true) {
            System.out.print("How many players (3-6)? ");
            n = Integer.parseInt(scan.nextLine().trim());
            if (n >= 3 && n <= 6) break;
            System.out.println("Please enter a number from 3 to 6.");
        }
        String[] names = new String[n];
        int[] chips = new int[n];
        for (int i = 0; i < n; i++) {
            System.out.print("Name of player " + (i + 1) + ": ");
            names[i] = scan.nextLine();
            chips[i] = 3;
        }
        System.out.println("Everyone starts with 3 chips.");
        int center = 0;
        for (int round = 1; ; round++) {
            System.out.println("\n--- Round " + round + " ---");
            for (int i = 0; i < n; i++) {
                if (chips[i] == 0) {
                    System.out.println(names[i] + " has no chips and is skipped.");
                    continue;
                }
                int dice = Math.min(3, chips[i]);
                System.out.print(names[i] + ", press ENTER to roll " + dice + (dice == 1 ? " die." : " dice."));
                scan.nextLine();
                List<String> rolled = new ArrayList<>();
                for (int d = 0; d < dice; d++) rolled.add(sides[gen.nextInt(sides.length)]);
                System.out.println(names[i] + " rolls: " + String.join(" ", rolled));
                for (String face : rolled) {
                    if (face.equals(".")) continue;
                    chips[i]--;
                    if (face.equals("C")) {
                        center++;
                        System.out.println("  " + names[i] + " puts a chip in the center.");
                    } else {
                        int to = face.equals("L") ? (i + 1) % n : Math.abs(i - 1) % n;
                        chips[to]++;
                        System.out.println("  " + names[i] + " passes a chip to " + names[to] + ".");
                    }
                }
                if (Collections.frequency(rolled, ".") == dice) System.out.println("  " + names[i] + " keeps every chip.");
                List<String> holders = new ArrayList<>();
                for (int j = 0; j < n; j++) if (chips[j] > 0) holders.add(names[j]);
                if (holders.size() == 1) {
                    System.out.println("\n" + holders.get(0) + " is the only player with chips and wins the pot of " + center + "!");
                    System.exit(0);
                }
            }
            StringJoiner report = new StringJoiner(", ");
            for (int j = 0; j < n; j++) report.add(names[j] + " " + chips[j]);
            System.out.println("Chips: " + report + " | Center: " + center);
        }
    }
}
