import java.io.*;
public class Main {
    static BufferedReader br = new BufferedReader(new InputStreamReader(System.in));
    static int readInt(String prompt, int lo, int hi, String err) throws IOException {
        while (true) {
            System.out.print(prompt);
            int n = Integer.parseInt(br.readLine().trim());
            if (n >= lo && n <= hi) return n;
            System.out.println(err);
        }
    }
    public static void main(String[] args) throws IOException {
        System.out.println("Welcome to the Game of Sticks!");
        int left = readInt("How many sticks are on the table (10-100)? ", 10, 100, "Please enter a number between 10 and 100.");
        boolean cpu = Math.random() < 0.5;
        System.out.println(cpu ? "The computer goes first." : "You go first.");
        while (true) {
            System.out.printf("%nThere %s %d %s on the table.%n", left == 1 ? "is" : "are", left, left == 1 ? "stick" : "sticks");
            if (cpu) {
                int n = (int) (Math.random() * Math.min(3, left)) + 1;
                System.out.printf("The computer takes %d.%n", n);
                left -= n;
            } else left -= readInt("How many sticks do you take (1-3)? ", 1, Math.min(3, left), "You can't take that many.");
            if (left == 0) break;
            cpu = !cpu;
        }
        System.out.println(cpu ? "The computer took the last stick. You win!" : "You took the last stick. You lose!");
    }
}
