import java.io.*;
public class Main {
    static BufferedReader br = new BufferedReader(new InputStreamReader(System.in));
    static int ask(String p, String e, int max) throws IOException {
        System.out.print(p);
        int v = Integer.parseInt(br.readLine().trim());
        if (v >= 1 && v <= max) return v;
        System.out.println(e);
        return ask(p, e, max);
    }
    public static void main(String[] args) throws IOException {
        Die[] dice = {new Die(), new Die(), new Die()};
        int purse = 100;
        System.out.println("Welcome to Chuck-a-Luck!");
        while (true) {
            System.out.printf("You have $%d.%n", purse);
            int bet = ask("Your bet: ", "Invalid bet.", purse);
            int n = ask("Your number (1-6): ", "Invalid number.", 6);
            String s = "Dice:"; int m = 0;
            for (Die d : dice) { int v = d.roll(); s += " " + v; if (v == n) m++; }
            System.out.println(s);
            System.out.println("Matches: " + m);
            int w;
            switch (m) { case 1: w = bet; break; case 2: w = 2 * bet; break; case 3: w = 10 * bet; break; default: w = -bet; }
            purse += w;
            System.out.printf(w > 0 ? "You win $%d.%n" : "You lose $%d.%n", Math.abs(w));
            if (purse == 0) { System.out.println("You are broke!"); break; }
            if (purse >= 200) { System.out.println("You are rich!"); break; }
            System.out.print("Play again? (y/n) ");
            if (br.readLine().startsWith("n")) break;
        }
        System.out.printf("You leave with $%d.%n", purse);
    }
}
