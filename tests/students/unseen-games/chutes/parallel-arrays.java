import java.util.Scanner;

public class Main {
    public static void main(String[] args) {
        Scanner keyboard = new Scanner(System.in);
        int[] starts = {3, 5, 11, 20, 17, 19, 21, 27};
        int[] ends = {22, 8, 26, 29, 4, 7, 9, 1};
        System.out.println("Chutes and Ladders");
        System.out.print("Ready to play? (y/n) ");
        if (!keyboard.nextLine().equals("y")) {
            System.out.println("Maybe next time.");
            return;
        }
        System.out.print("How many players? ");
        int players = keyboard.nextInt();
        while (players < 2 || players > 4) {
            System.out.println("Sorry, 2 to 4 can play.");
            System.out.print("How many players? ");
            players = keyboard.nextInt();
        }
        keyboard.nextLine();
        int[] square = new int[players + 1];
        int current = 1, turn = 1;
        while (true) {
            System.out.println();
            System.out.print("Turn " + turn + ": Player " + current + " is on square " + square[current] + ". Press ENTER to spin.");
            keyboard.nextLine();
            int spin = (int) (Math.random() * 6) + 1;
            if (square[current] + spin > 30) {
                System.out.println("You spun a " + spin + ", which is too far. Stay on " + square[current] + ".");
                turn++;
                continue;
            }
            square[current] += spin;
            System.out.println("You spun a " + spin + " and move to " + square[current] + ".");
            for (int i = 0; i < starts.length; i++) {
                if (square[current] == starts[i]) {
                    square[current] = ends[i];
                    System.out.println((i < 4 ? "A ladder! Climb to " : "A chute! Slide to ") + ends[i] + ".");
                }
            }
            if (square[current] == 30) break;
            turn++;
            current++;
            if (current > players) current = 1;
        }
        System.out.println();
        System.out.println("Player " + current + " wins after " + turn + " turns!");
        keyboard.close();
    }
}
