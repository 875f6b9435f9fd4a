import java.io.*;
import java.util.*;
public class Game {
    public static void main(String[] args) throws IOException {
        BufferedReader br = new BufferedReader(new InputStreamReader(System.in));
        List<String> moves = Arrays.asList("rock", "paper", "scissors");
        int[] score = new int[2];
        System.out.println("Welcome to Rock, Paper, Scissors!");
        while (score[0] < 3 && score[1] < 3) {
            System.out.println("Round " + (score[0] + score[1] + 1));
            System.out.print("Your move: ");
            int m = moves.indexOf(br.readLine());
            if (m < 0) { System.out.println("Invalid move."); System.out.print("Your move: "); m = moves.indexOf(br.readLine()); }
            int c = new Random().nextInt(3);
            System.out.println("Computer chose " + moves.get(c) + ".");
            if (m == c) { System.out.println("It's a tie!"); continue; }
            if (m == (c + 1) % 3) { score[0]++; System.out.println("You win the round!"); }
            else { score[1]++; System.out.println("Computer wins the round!"); }
            System.out.println("Score: You " + score[0] + ", Computer " + score[1]);
        }
        System.out.println(score[0] == 3 ? "You win the match!" : "Computer wins the match!");
    }
}
