import java.util.Random;
public class Horse {
    private int position = 0;
    private Random rand = new Random();
    public void move() { position += rand.nextInt(3) + 1; }
    public int getPosition() { return position; }
}
