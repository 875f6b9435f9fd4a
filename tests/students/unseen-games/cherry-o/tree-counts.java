import java.util.Scanner;

public class Main {
    public static void main(String[] args) throws InterruptedException {
        Scanner in = new Scanner(System.in);
        String[] robots = {"Alphie", "Bettie", "Deltie", "Gammie"};
        String[] name = new String[4];
        boolean[] human = new boolean[4];
        int[] tree = {10, 10, 10, 10};
        int used = 0;
        System.out.println("Welcome to Hi Ho! Cherry-O");
        for (int i = 0; i < 4; i++) {
            System.out.print("Is player " + (i + 1) + " a human or computer (H/C): ");
            human[i] = in.nextLine().trim().equalsIgnoreCase("H");
            if (human[i]) {
                System.out.print("Please enter your name: ");
                name[i] = in.nextLine();
                System.out.println("Welcome " + name[i] + ".");
            } else {
                name[i] = robots[used++];
                System.out.println("Player " + (i + 1) + " will be " + name[i] + ".");
            }
        }
        for (int round = 1; ; round++) {
            System.out.println("Round " + round);
            for (int i = 0; i < 4; i++) {
                if (human[i]) {
                    System.out.println("Player " + (i + 1) + " " + name[i] + ", it is your turn.");
                    System.out.print("Press ENTER to spin: ");
                    in.nextLine();
                } else {
                    System.out.println("Player " + (i + 1) + " " + name[i] + ", A computer Player");
                    Thread.sleep(50);
                }
                int spin = 1 + (int) (Math.random() * 7);
                if (spin == 7) {
                    tree[i] = 10;
                    System.out.print("You spilled your basket.");
                } else if (spin >= 5) {
                    int back = Math.min(2, 10 - tree[i]);
                    tree[i] += back;
                    System.out.print("A " + (spin == 5 ? "dog" : "bird") + " took " + back + " cherries.");
                } else if (spin > tree[i]) {
                    System.out.print("You spun " + spin + " but need exactly " + tree[i] + ".");
                } else {
                    tree[i] -= spin;
                    System.out.print("You picked " + spin + " cherries.");
                }
                System.out.println(" You now have " + (10 - tree[i]) + " cherries.");
                if (tree[i] == 0) {
                    System.out.println("Hi Ho! Cherry-O, you win.");
                    System.out.println("You won the game in " + round + " rounds.");
                    System.exit(0);
                }
            }
            for (int i = 0; i < 4; i++) {
                System.out.println("Player " + (i + 1) + ": " + name[i] + " " + (10 - tree[i])
                        + (human[i] ? " a human" : " a computer") + " *".repeat(10 - tree[i]) + " O".repeat(tree[i]));
            }
            System.out.print("Press ENTER to continue: ");
            in.nextLine();
        }
    }
}
