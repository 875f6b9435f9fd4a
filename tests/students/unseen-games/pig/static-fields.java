import java.util.Random;
import java.util.Scanner;

public class Main {
    static Scanner in = new Scanner(System.in);
    static Random rng = new Random();
    static String name;
    static int human, computer;

    static boolean wantsHold() {
        while (true) {
            System.out.print("Roll again or hold (r/h)? ");
            String s = in.nextLine();
            if (s.equals("h")) return true;
            if (s.equals("r")) return false;
            System.out.println("Please enter r or h.");
        }
    }

    static void turn(boolean isHuman) {
        String who = isHuman ? "You" : "Computer";
        System.out.println("\n" + (isHuman ? name : who) + "'s turn.");
        int total = 0;
        while (true) {
            int roll = rng.nextInt(6) + 1;
            if (roll == 1) {
                System.out.println(who + " rolled a 1. Pig! No points this turn.");
                break;
            }
            total += roll;
            System.out.println(who + " rolled a " + roll + ". Turn total: " + total);
            if (isHuman && wantsHold()) {
                human += total;
                System.out.println("You hold and bank " + total + " points.");
                break;
            } else if (!isHuman && total >= 20) {
                computer += total;
                System.out.println("Computer holds and banks " + total + " points.");
                break;
            }
        }
        System.out.println("Score: " + name + " " + human + ", Computer " + computer);
    }

    public static void main(String[] args) {
        System.out.println("Welcome to Pig!");
        System.out.println("The first player to reach 100 points wins.");
        System.out.print("What is your name? ");
        name = in.nextLine();
        boolean humanTurn = true;
        do {
            human = 0;
            computer = 0;
            while (human < 100 && computer < 100) {
                turn(humanTurn);
                humanTurn = !humanTurn;
            }
            if (human >= 100) System.out.println("\n" + name + " wins, " + human + " to " + computer + "!");
            else System.out.println("\nComputer wins, " + computer + " to " + human + "!");
            System.out.print("Play again (y/n)? ");
        } while (in.nextLine().equals("y"));
        System.out.println("Thanks for playing!");
    }
}
