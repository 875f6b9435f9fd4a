import java.util.*;
public class Main {
  static Scanner sc=new Scanner(System.in); static Random rng=new Random();
  static String[] P={"body","head","leg","eye","feeler","tail"};
  static boolean turn(String name,ArrayList<String> bug){
    System.out.print(name+", press ENTER to roll."); sc.nextLine();
    int r=rng.nextInt(1,7); String p=P[r-1];
    System.out.println("You rolled a "+r+".");
    int max=p.equals("leg")?2:1;
    if(r!=1&&!bug.contains("body")) System.out.println("You need a body first.");
    else if((r==4||r==5)&&!bug.contains("head")) System.out.println("You need a head first.");
    else if(Collections.frequency(bug,p)>=max) System.out.println("You already have a "+p+".");
    else{bug.add(p);System.out.println("You got: "+p+".");}
    System.out.println(name+" has "+bug.size()+" of 7 parts.");
    if(bug.size()==7){System.out.println(name+" wins!");return true;}
    return false;
  }
  public static void main(String[] z){
    System.out.println("Welcome to Beetle!");
    System.out.print("Player 1, enter your name: "); String a=sc.nextLine();
    System.out.print("Player 2, enter your name: "); String b=sc.nextLine();
    ArrayList<String> x=new ArrayList<>(),y=new ArrayList<>();
    while(!turn(a,x)&&!turn(b,y)){}
  }
}
