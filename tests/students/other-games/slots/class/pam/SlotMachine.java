import java.util.*;
public class SlotMachine {
    enum Fruit { Cherries, Oranges, Plums, Bells, Melons, Bars }
    static Fruit spin() { return Fruit.values()[new Random().nextInt(6)]; }
    public static void main(String[] args) {
        Scanner sc = new Scanner(System.in);
        int money = 100, tb = 0, tw = 0;
        System.out.println("Welcome to the Slot Machine!");
        while (true) {
            System.out.println("You have $" + money + ".");
            System.out.print("Enter your bet: ");
            int bet = sc.nextInt();
            while (bet < 1 || bet > money) { System.out.println("Invalid bet."); System.out.print("Enter your bet: "); bet = sc.nextInt(); }
            Fruit a = spin(), b = spin(), c = spin();
            System.out.println(a + " | " + b + " | " + c);
            int w = 0;
            if (a == b && b == c) { w = 3 * bet; System.out.println("Jackpot! You win $" + w + "."); }
            else if (a == b || b == c || a == c) { w = 2 * bet; System.out.println("Two match! You win $" + w + "."); }
            else System.out.println("No match. You lose $" + bet + ".");
            money += w - bet; tb += bet; tw += w;
            if (money == 0) { System.out.println("You are broke!"); break; }
            System.out.print("Play again (y/n)? ");
            if (sc.next().charAt(0) == 'n') break;
        }
        System.out.println("Total bet: $" + tb);
        System.out.println("Total won: $" + tw);
        System.out.println("You leave with $" + money + ".");
    }
}
