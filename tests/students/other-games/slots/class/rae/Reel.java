import java.util.*;
public class Reel {
    private static final List<String> S = Arrays.asList("Cherries", "Oranges", "Plums", "Bells", "Melons", "Bars");
    private final Random r = new Random();
    public String spin() { return S.get(r.nextInt(S.size())); }
}
