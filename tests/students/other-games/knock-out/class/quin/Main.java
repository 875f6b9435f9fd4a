import java.util.*;
public class Main {
  static Scanner sc=new Scanner(System.in);
  static int die(){return (int)(Math.random()*6+1);}
  static int number(String name){ while(true){System.out.print(name+", choose your knock-out number: ");int k=Integer.parseInt(sc.nextLine().trim());if(k>=6&&k<=10)return k;System.out.println("Please enter a number from 6 to 9.");} }
  static void game(String[] names){
    int n=names.length;int[] k=new int[n];for(int i=0;i<n;i++)k[i]=number(names[i]);
    int left=n;
    while(left>1) for(int i=0;i<n&&left>1;i++){ if(k[i]==0)continue;
      System.out.print(names[i]+", press ENTER to roll.");sc.nextLine();
      int s=die()+die();System.out.println(names[i]+" rolled "+s+".");
      if(s==k[i]){k[i]=0;left--;System.out.println(names[i]+" is knocked out!");}}
    for(int i=0;i<n;i++)if(k[i]!=0)System.out.println(names[i]+" wins!");
  }
  public static void main(String[] a){
    System.out.println("Welcome to Knock Out!");int n;
    while(true){System.out.print("How many players? ");n=Integer.parseInt(sc.nextLine().trim());if(n>=2&&n<=4)break;System.out.println("Please enter a number from 2 to 4.");}
    String[] names=new String[n];
    for(int i=0;i<n;i++){System.out.print("Player "+(i+1)+", enter your name: ");names[i]=sc.nextLine();}
    do{game(names);System.out.print("Play again? (y/n) ");}while(sc.nextLine().startsWith("y"));
    System.out.println("Thanks for playing!");
  }
}
