import java.util.Random;
import java.util.Scanner;
public class Sticks {
    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        Random rng = new Random();
        boolean human = rng.nextBoolean();   // coin toss
        System.out.println("Welcome to the Game of Sticks!");
        System.out.print("How many sticks are on the table (10-100)? ");
        int sticks = in.nextInt();
        while (sticks < 10 || sticks > 100) {
            System.out.println("Please enter a number between 10 and 100.");
            System.out.print("How many sticks are on the table (10-100)? ");
            sticks = in.nextInt();
        }
        System.out.println(human ? "You go first." : "The computer goes first.");
        while (sticks > 0) {
            System.out.println();
            if (sticks == 1) System.out.println("There is 1 stick on the table.");
            else System.out.println("There are " + sticks + " sticks on the table.");
            int take;
            if (human) {
                System.out.print("How many sticks do you take (1-3)? ");
                take = in.nextInt();
                while (take < 1 || take > 3 || take > sticks) {
                    System.out.println("You can't take that many.");
                    System.out.print("How many sticks do you take (1-3)? ");
                    take = in.nextInt();
                }
            } else {
                if (sticks >= 3) take = rng.nextInt(3) + 1;
                else if (sticks == 2) take = rng.nextInt(2) + 1;
                else take = 1;
                System.out.println("The computer takes " + take + ".");
            }
            sticks -= take;
            if (sticks == 0) System.out.println(human ? "You took the last stick. You lose!" : "The computer took the last stick. You win!");
            human = !human;
        }
        in.close();
    }
}
