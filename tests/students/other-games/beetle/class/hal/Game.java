import java.io.*; import java.util.Random;
public class Game {
  static int roll(){Random r=new Random(); return r.nextInt(6)+1;}
  public static void main(String[] a) throws IOException {
    BufferedReader in=new BufferedReader(new InputStreamReader(System.in));
    System.out.println("Welcome to Beetle!");
    System.out.print("Player 1, enter your name: "); String x=in.readLine();
    System.out.print("Player 2, enter your name: "); String y=in.readLine();
    Bug bx=new Bug(),by=new Bug(); boolean first=true;
    while(bx.size()<7&&by.size()<7){
      String who=first?x:y; Bug b=first?bx:by;
      System.out.println(who+", press ENTER to roll."); in.readLine();
      int r=roll(); System.out.println("You rolled a "+r+"."); System.out.println(b.add(r));
      System.out.println(who+" has "+b.size()+" of 7 parts."); first=!first;
    }
    System.out.println((bx.size()==7?x:y)+" wins!");
  }
}
