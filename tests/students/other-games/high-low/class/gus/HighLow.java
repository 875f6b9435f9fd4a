import java.util.Scanner;
public class HighLow {
    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        System.out.println("Welcome to High-Low!");
        int points = 30;
        int card = (int) (Math.random() * 13) + 1;
        String g = "";
        while (points > 0 && points < 60 && !g.equals("q")) {
            System.out.println("Points: " + points);
            System.out.println("The card is " + card + ".");
            System.out.print("Higher, lower or quit (h/l/q)? ");
            g = in.next();
            while (!g.equals("h") && !g.equals("l") && !g.equals("q")) {
                System.out.println("Please enter h, l or q.");
                System.out.print("Higher, lower or quit (h/l/q)? ");
                g = in.next();
            }
            if (!g.equals("q")) {
                int next = (int) (Math.random() * 13) + 1;
                System.out.println("The next card is " + next + ".");
                if (next == card) System.out.println("Same card! No points change.");
                else if (g.equals("h") == next > card) { points += 10; System.out.println("Correct! You gain 10 points."); }
                else { points -= 10; System.out.println("Wrong! You lose 10 points."); }
                card = next;
            }
        }
        if (g.equals("q")) System.out.println("Thanks for playing.");
        else if (points == 60) System.out.println("You win!");
        else System.out.println("You are out of points.");
        System.out.println("Final score: " + points);
    }
}
