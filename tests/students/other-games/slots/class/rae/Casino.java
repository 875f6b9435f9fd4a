import java.util.Scanner;
public class Casino {
    public static void main(String[] args) {
        Scanner kb = new Scanner(System.in);
        Reel r1 = new Reel(), r2 = new Reel(), r3 = new Reel();
        int balance = 100, spent = 0, earned = 0;
        boolean go = true;
        System.out.println("Welcome to the Slot Machine!");
        while (go) {
            System.out.println("You have $" + balance + ".");
            System.out.print("Enter your bet: ");
            int bet = kb.nextInt();
            while (bet < 0 || bet > balance) { System.out.println("Invalid bet."); System.out.print("Enter your bet: "); bet = kb.nextInt(); }
            kb.nextLine();
            balance -= bet; spent += bet;
            String a = r1.spin(), b = r2.spin(), c = r3.spin();
            System.out.println(String.join(" | ", a, b, c));
            int prize = 0;
            if (a.equals(b) && a.equals(c)) { prize = 3 * bet; System.out.println("Jackpot! You win $" + prize + "."); }
            else if (a.equals(b) || a.equals(c) || b.equals(c)) { prize = 2 * bet; System.out.println("Two match! You win $" + prize + "."); }
            else System.out.println("No match. You lose $" + bet + ".");
            balance += prize; earned += prize;
            if (balance == 0) { System.out.println("You are broke!"); go = false; }
            else { System.out.print("Play again (y/n)? "); go = kb.nextLine().equals("y"); }
        }
        System.out.println("Total bet: $" + spent + "\nTotal won: $" + earned + "\nYou leave with $" + balance + ".");
    }
}
