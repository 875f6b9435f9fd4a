import java.util.*;
class Die { private Random r=new Random(); int roll(){return 1+r.nextInt(6);} }
class Player { String name;int number; Player(String n){name=n;} }
public class Game {
  static Scanner in=new Scanner(System.in);
  static int ask(String q,int lo,int hi){ for(;;){System.out.print(q);int v=in.nextInt();in.nextLine();if(v>=lo&&v<=hi)return v;System.out.printf("Please enter a number from %d to %d.%n",lo,hi);} }
  public static void main(String[] a){
    Die red=new Die(),blue=new Die(); List<Player> all=new ArrayList<>();
    System.out.println("Welcome to Knock Out!"); int n=ask("How many players? ",2,4);
    for(int i=1;i<=n;i++){System.out.print("Player "+i+", enter your name: ");all.add(new Player(in.nextLine()));}
    boolean more=true;
    while(more){
      for(Player p:all)p.number=ask(p.name+", choose your knock-out number: ",6,9);
      LinkedList<Player> q=new LinkedList<>(all);
      while(q.size()>1){Player p=q.removeFirst();System.out.println(p.name+", press ENTER to roll.");in.nextLine();
        int s=red.roll()+blue.roll();System.out.println(p.name+" rolled "+s+".");
        if(s==p.number)System.out.println(p.name+" is knocked out!");else q.addLast(p);}
      System.out.println(q.getFirst().name+" wins!");
      System.out.print("Play again? (y/n) ");more=in.nextLine().equals("y");}
    System.out.println("Thanks for playing!");
  }
}
