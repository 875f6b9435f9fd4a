import java.security.SecureRandom;
import java.util.Scanner;

public class Main {
    private enum Status { CONTINUE, WON, LOST }
    private static final SecureRandom randomNumbers = new SecureRandom();

    private static int rollDice() {
        int die1 = 1 + randomNumbers.nextInt(6);
        int die2 = 1 + randomNumbers.nextInt(6);
        System.out.printf("You rolled %d + %d = %d%n", die1, die2, die1 + die2);
        return die1 + die2;
    }

    public static void main(String[] args) {
        Scanner input = new Scanner(System.in);
        int bank = 10;
        System.out.println("Welcome to Craps. You have $10.");
        while (bank > 0 && bank < 20) {
            System.out.print("Your bet (0 to quit)? ");
            int bet;
            try {
                bet = Integer.parseInt(input.nextLine().trim());
            } catch (NumberFormatException e) {
                bet = -1;
            }
            if (bet < 0 || bet > bank) {
                System.out.printf("You can bet from 0 to %d.%n", bank);
                continue;
            }
            if (bet == 0) {
                System.out.printf("You leave with $%d.%n", bank);
                System.exit(0);
            }
            int point = rollDice();
            Status status = Status.CONTINUE;
            switch (point) {
                case 7: case 11:
                    status = Status.WON;
                    break;
                case 2: case 3: case 12:
                    status = Status.LOST;
                    break;
                default:
                    System.out.printf("The point is %d.%n", point);
            }
            while (status == Status.CONTINUE) {
                int sum = rollDice();
                if (sum == point) status = Status.WON;
                else if (sum == 7) status = Status.LOST;
            }
            bank += status == Status.WON ? bet : -bet;
            System.out.printf("%s You have $%d.%n", status == Status.WON ? "You win!" : "You lose.", bank);
        }
        System.out.println(bank == 0 ? "You are broke." : "You doubled your money!");
    }
}
