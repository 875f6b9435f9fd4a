import java.util.*;
public class Main {
    public static void main(String[] args) {
        Scanner kb = new Scanner(System.in);
        Random rand = new Random();
        int you = 0, cpu = 0;
        System.out.println("Welcome to Rock, Paper, Scissors!");
        while (you < 3 && cpu < 3) {
            System.out.println("Round " + (you + cpu + 1));
            String c;
            switch (rand.nextInt(3)) { case 0: c = "rock"; break; case 1: c = "paper"; break; default: c = "scissors"; }
            System.out.print("Your move: ");
            String m = kb.next();
            while (!m.equals("rock") && !m.equals("paper") && !m.equals("scissors")) {
                System.out.println("Invalid move.");
                System.out.print("Your move: ");
                m = kb.next();
            }
            System.out.println("Computer chose " + c + ".");
            if (m.equals(c)) System.out.println("It's a tie!");
            else {
                if (m.equals("rock") && c.equals("scissors") || m.equals("paper") && c.equals("rock") || m.equals("scissors") && c.equals("rock")) {
                    System.out.println("You win the round!"); you++;
                } else { System.out.println("Computer wins the round!"); cpu++; }
                System.out.println("Score: You " + you + ", Computer " + cpu);
            }
        }
        if (you == 3) System.out.println("You win the match!"); else System.out.println("Computer wins the match!");
    }
}
