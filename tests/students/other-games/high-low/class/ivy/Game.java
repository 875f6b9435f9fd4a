import java.io.*;
import java.util.Random;
class Deck {
    private Random r = new Random();
    int deal() { return r.nextInt(1, 14); }
}
public class Game {
    public static void main(String[] args) throws IOException {
        BufferedReader br = new BufferedReader(new InputStreamReader(System.in));
        Deck deck = new Deck();
        int points = 30, card = deck.deal();
        System.out.println("Welcome to High-Low!");
        while (true) {
            System.out.println("Points: " + points);
            System.out.println("The card is " + card + ".");
            String g;
            while (true) {
                System.out.print("Higher, lower or quit (h/l/q)? ");
                g = br.readLine();
                if (g.equals("h") || g.equals("l") || g.equals("q")) break;
                System.out.println("Please enter h, l or q.");
            }
            if (g.equals("q")) { System.out.println("Thanks for playing."); break; }
            int next = deck.deal();
            System.out.println("The next card is " + next + ".");
            int diff = g.equals("h") ? next - card : card - next;
            if (diff > 0) { points += 10; System.out.println("Correct! You gain 10 points."); }
            else if (diff < 0) { points -= 10; System.out.println("Wrong! You lose 10 points."); }
            else System.out.println("Same card! No points change.");
            card = next;
            if (points > 60) { System.out.println("You win!"); break; }
            if (points <= 0) { System.out.println("You are out of points."); break; }
        }
        System.out.println("Final score: " + points);
    }
}
