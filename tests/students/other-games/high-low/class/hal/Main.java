import java.util.*;
public class Main {
    static Scanner sc = new Scanner(System.in);
    static int draw() { return new Random().nextInt(13) + 1; }
    static String ask() {
        System.out.print("Higher, lower or quit (h/l/q)? ");
        String s = sc.nextLine().trim();
        if (s.matches("[hlq]")) return s;
        System.out.println("Please enter h, l or q.");
        return ask();
    }
    public static void main(String[] args) {
        System.out.println("Welcome to High-Low!");
        int points = 30;
        while (true) {
            int card = draw();
            System.out.printf("Points: %d%nThe card is %d.%n", points, card);
            String g = ask();
            if (g.equals("q")) { System.out.println("Thanks for playing."); break; }
            int next = draw();
            System.out.printf("The next card is %d.%n", next);
            if (next == card) System.out.println("Same card! No points change.");
            else if (g.equals("h") && next > card || g.equals("l") && next < card) { points += 10; System.out.println("Correct! You gain 10 points."); }
            else { points -= 10; System.out.println("Wrong! You lose 10 points."); }
            if (points >= 60) { System.out.println("You win!"); break; }
            if (points <= 0) { System.out.println("You are out of points."); break; }
        }
        System.out.println("Final score: " + points);
    }
}
