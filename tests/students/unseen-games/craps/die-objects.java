import java.util.*;

class Die {
    private final Random random = new Random();

    int roll() {
        return random.nextInt(1, 7);
    }
}

public class Main {
    static Die left = new Die(), right = new Die();

    static int toss() {
        int a = left.roll(), b = right.roll();
        System.out.println("You rolled " + a + " + " + b + " = " + (a + b));
        return a + b;
    }

    static boolean play() {
        int point = toss();
        if (point == 7 || point == 11) return true;
        if (point <= 3 || point == 12) return false;
        System.out.println("The point is " + point + ".");
        while (true) {
            int next = toss();
            if (next == 7) return false;
            if (next == point) return true;
        }
    }

    public static void main(String[] args) {
        Scanner sc = new Scanner(System.in);
        int money = 10;
        System.out.println("Welcome to Craps. You have $" + money + ".");
        while (true) {
            System.out.print("Your bet (0 to quit)? ");
            int bet = sc.hasNextInt() ? sc.nextInt() : -1;
            sc.nextLine();
            if (bet == 0) {
                System.out.println("You leave with $" + money + ".");
                return;
            } else if (bet < 0 || bet > money) {
                System.out.println("You can bet from 0 to " + money + ".");
            } else if (play()) {
                money += bet;
                System.out.println("You win! You have $" + money + ".");
            } else {
                money -= bet;
                System.out.println("You lose. You have $" + money + ".");
            }
            if (money <= 0) {
                System.out.println("You are broke.");
                return;
            }
            if (money > 20) {
                System.out.println("You doubled your money!");
                return;
            }
        }
    }
}
