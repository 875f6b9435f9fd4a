import java.util.Scanner;
public class Slots {
    static String[] W = {"Cherries", "Oranges", "Plums", "Bells", "Melons", "Bars"};
    static String reel() { return W[(int) (Math.random() * 5)]; }
    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        int money = 100, totalBet = 0, totalWon = 0;
        String again = "y";
        System.out.println("Welcome to the Slot Machine!");
        while (again.equalsIgnoreCase("y") && money > 0) {
            System.out.printf("You have $%d.%n", money);
            int bet;
            do {
                System.out.print("Enter your bet: ");
                bet = Integer.parseInt(in.nextLine());
                if (bet < 1 || bet > money) System.out.println("Invalid bet.");
            } while (bet < 1 || bet > money);
            String a = reel(), b = reel(), c = reel();
            System.out.printf("%s | %s | %s%n", a, b, c);
            int won = 0;
            if (a.equals(b) && b.equals(c)) System.out.printf("Jackpot! You win $%d.%n", won = bet * 3);
            else if (a.equals(b) || b.equals(c) || a.equals(c)) System.out.printf("Two match! You win $%d.%n", won = bet * 2);
            else System.out.printf("No match. You lose $%d.%n", bet);
            money = money - bet + won; totalBet += bet; totalWon += won;
            if (money == 0) System.out.println("You are broke!");
            else { System.out.print("Play again (y/n)? "); again = in.nextLine(); }
        }
        System.out.printf("Total bet: $%d%nTotal won: $%d%nYou leave with $%d.%n", totalBet, totalWon, money);
    }
}
