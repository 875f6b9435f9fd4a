import java.util.Scanner;
public class ChuckALuck {
    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        int purse = 100; boolean playing = true;
        System.out.println("Welcome to Chuck-a-Luck!");
        while (playing) {
            System.out.println("You have $" + purse + ".");
            int bet, num;
            do { System.out.print("Your bet: "); bet = in.nextInt(); if (bet < 1 || bet > purse) System.out.println("Invalid bet."); } while (bet < 1 || bet > purse);
            do { System.out.print("Your number (1-6): "); num = in.nextInt(); if (num < 1 || num > 6) System.out.println("Invalid number."); } while (num < 1 || num > 6);
            int a = (int)(Math.random() * 6) + 1, b = (int)(Math.random() * 6) + 1, c = (int)(Math.random() * 6) + 1;
            System.out.println("Dice: " + a + " " + b + " " + c);
            int m = 0;
            if (a == num) m++;
            if (b == num) m++;
            if (c == num) m++;
            System.out.println("Matches: " + m);
            if (m == 0) { purse -= bet; System.out.println("You lose $" + bet + "."); }
            else { int w = m == 3 ? bet * 10 : bet * m; purse += w; System.out.println("You win $" + w + "."); }
            if (purse == 0) { System.out.println("You are broke!"); playing = false; }
            else if (purse >= 200) { System.out.println("You are rich!"); playing = false; }
            else { System.out.print("Play again? (y/n) "); playing = in.next().equalsIgnoreCase("y"); }
        }
        System.out.println("You leave with $" + purse + ".");
    }
}
