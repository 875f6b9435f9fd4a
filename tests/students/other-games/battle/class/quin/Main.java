import java.util.Scanner;
class Fighter {
    int hp; private int lo, hi;
    Fighter(int hp, int lo, int hi) { this.hp = hp; this.lo = lo; this.hi = hi; }
    int roll() { return lo + (int) (Math.random() * (hi - lo + 1)); }
}
public class Main {
    public static void main(String[] args) {
        Scanner sc = new Scanner(System.in);
        Fighter h = new Fighter(30, 4, 9), m = new Fighter(25, 3, 8);
        int potions = 2;
        System.out.println("A monster appears!");
        while (true) {
            System.out.printf("Hero: %d HP, Monster: %d HP, Potions: %d%n", h.hp, m.hp, potions);
            if (m.hp <= 0) { System.out.println("You defeated the monster!"); break; }
            if (h.hp <= 0) { System.out.println("You have been defeated."); break; }
            int c;
            do {
                System.out.print("Choose (1 = attack, 2 = potion): ");
                c = Integer.parseInt(sc.nextLine().trim());
                if (c != 1 && c != 2) { System.out.println("Invalid choice."); c = 0; }
                else if (c == 2 && potions == 0) { System.out.println("No potions left!"); c = 0; }
            } while (c == 0);
            if (c == 2) {
                int g = Math.min(10, 30 - h.hp);
                h.hp += g; potions--;
                System.out.printf("You drink a potion and gain %d HP.%n", g);
            } else if (Math.random() < 0.2) System.out.println("You miss!");
            else {
                int d = h.roll();
                m.hp -= d;
                if (m.hp < 0) m.hp = 0;
                System.out.printf("You hit the monster for %d damage.%n", d);
            }
            if (m.hp > 0) {
                int d = m.roll();
                h.hp -= d;
                System.out.printf("The monster hits you for %d damage.%n", d);
            }
        }
    }
}
