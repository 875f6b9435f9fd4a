import java.util.*;
public class Battle {
    static Random r = new Random();
    static Scanner in = new Scanner(System.in);
    static int hero = 30, monster = 25, potions = 2;
    static void status() { System.out.println("Hero: " + hero + " HP, Monster: " + monster + " HP, Potions: " + potions); }
    public static void main(String[] a) {
        System.out.println("A monster appears!");
        while (hero > 0 && monster > 0) {
            status();
            int c = 0;
            boolean ok = false;
            while (!ok) {
                System.out.print("Choose (1 = attack, 2 = potion): ");
                c = in.nextInt();
                if (c < 1 || c > 2) System.out.println("Invalid choice.");
                else if (c == 2 && potions < 1) System.out.println("No potions left!");
                else ok = true;
            }
            if (c == 1) {
                if (r.nextInt(100) < 80) {
                    int d = r.nextInt(6) + 4;
                    monster = Math.max(0, monster - d);
                    System.out.println("You hit the monster for " + d + " damage.");
                } else System.out.println("You miss!");
            } else {
                int g = Math.min(10, 30 - hero);
                hero += g; potions--;
                System.out.println("You drink a potion and gain " + g + " HP.");
            }
            if (monster > 0) {
                int d = r.nextInt(6) + 3;
                hero = Math.max(0, hero - d);
                System.out.println("The monster hits you for " + d + " damage.");
            }
        }
        status();
        System.out.println(monster == 0 ? "You defeated the monster!" : "You have been defeated.");
    }
}
