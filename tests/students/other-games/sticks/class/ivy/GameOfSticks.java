import java.util.Scanner;
import java.util.concurrent.ThreadLocalRandom;
public class GameOfSticks {
    private int sticks;
    private final Scanner kb = new Scanner(System.in);
    int ask(String prompt, int lo, int hi, String err) {
        System.out.print(prompt);
        int n = Integer.parseInt(kb.nextLine());
        if (n < lo || n > hi) { System.out.println(err); return ask(prompt, lo, hi, err); }
        return n;
    }
    void run() {
        System.out.println("Welcome to the Game of Sticks!");
        sticks = ask("How many sticks are on the table (10-100)? ", 10, 100, "Please enter a number between 10 and 100.");
        int turn = ThreadLocalRandom.current().nextInt(2);
        System.out.println(turn == 0 ? "You go first." : "The computer goes first.");
        while (sticks > 0) {
            System.out.println("\nThere are " + sticks + " sticks on the table.");
            if (turn % 2 == 0) sticks -= ask("How many sticks do you take (1-3)? ", 1, Math.min(3, sticks), "You can't take that many.");
            else {
                int n = ThreadLocalRandom.current().nextInt(1, Math.min(3, sticks) + 1);
                System.out.println("The computer takes " + n + ".");
                sticks -= n;
            }
            turn++;
        }
        System.out.println(turn % 2 == 1 ? "You took the last stick. You lose!" : "The computer took the last stick. You win!");
    }
    public static void main(String[] a) { new GameOfSticks().run(); }
}
