import java.util.Random;
public class Die {
    private final Random r = new Random();
    public int roll() { return r.nextInt(6) + 1; }
}
