import java.util.*;
public class Chuck {
    static Scanner kb = new Scanner(System.in);
    static int readInt(String p) { System.out.print(p); return Integer.parseInt(kb.nextLine()); }
    public static void main(String[] args) {
        Random rnd = new Random();
        int money = 100; String ans = "y";
        System.out.println("Welcome to Chuck-a-Luck!");
        while (ans.equals("y")) {
            System.out.println("You have $" + money + ".");
            int bet = readInt("Your bet: ");
            while (bet < 1 || bet > money) { System.out.println("Invalid bet."); bet = readInt("Your bet: "); }
            int n = readInt("Your number (1-6): ");
            while (n < 1 || n > 6) { System.out.println("Invalid number."); n = readInt("Your number (1-6): "); }
            int[] d = new int[3]; int m = 0;
            for (int i = 0; i < 3; i++) { d[i] = rnd.nextInt(6) + 1; if (d[i] == n) m++; }
            System.out.println("Dice: " + d[0] + " " + d[1] + " " + d[2]);
            System.out.println("Matches: " + m);
            if (m == 0) { money -= bet; System.out.println("You lose $" + bet + "."); }
            else { money += m * bet; System.out.println("You win $" + m * bet + "."); }
            if (money < 0) { System.out.println("You are broke!"); break; }
            if (money >= 200) { System.out.println("You are rich!"); break; }
            System.out.print("Play again? (y/n) "); ans = kb.nextLine();
        }
        System.out.println("You leave with $" + money + ".");
    }
}
