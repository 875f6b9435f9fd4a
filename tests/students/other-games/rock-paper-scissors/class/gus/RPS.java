import java.util.Scanner;
public class RPS {
    static Scanner in = new Scanner(System.in);
    static String ask() {
        System.out.print("Your move: ");
        String s = in.nextLine();
        if (s.equals("rock") || s.equals("paper") || s.equals("scissors")) return s;
        System.out.println("Invalid move.");
        return ask();
    }
    public static void main(String[] args) {
        String[] names = {"rock", "paper", "scissors"};
        int you = 0, cpu = 0, round = 1;
        System.out.println("Welcome to Rock, Paper, Scissors!");
        while (you < 3 && cpu < 3) {
            System.out.println("Round " + round);
            String m = ask();
            String c = names[(int) (Math.random() * 3)];
            System.out.println("Computer chose " + c + ".");
            if (m.equals(c)) { System.out.println("It's a tie!"); continue; }
            boolean win = m.equals("rock") && c.equals("scissors") || m.equals("paper") && c.equals("rock") || m.equals("scissors") && c.equals("paper");
            if (win) { you++; System.out.println("You win the round!"); }
            else { cpu++; System.out.println("Computer wins the round!"); }
            System.out.printf("Score: You %d, Computer %d%n", you, cpu);
            round++;
        }
        System.out.println(you == 3 ? "You win the match!" : "Computer wins the match!");
    }
}
