import java.util.*;
public class KnockOut {
  public static void main(String[] args){
    Scanner in=new Scanner(System.in); Random r=new Random();
    System.out.println("Welcome to Knock Out!");
    System.out.print("How many players? "); int n=in.nextInt();
    while(n<2||n>4){System.out.println("Please enter a number from 2 to 4.");System.out.print("How many players? ");n=in.nextInt();}
    String[] names=new String[n];
    for(int i=0;i<n;i++){System.out.print("Player "+(i+1)+", enter your name: ");names[i]=in.next();}
    String again;
    do{ int[] k=new int[n]; boolean[] out=new boolean[n];
      for(int i=0;i<n;i++) while(true){System.out.print(names[i]+", choose your knock-out number: ");k[i]=in.nextInt();if(k[i]>=6&&k[i]<=9)break;System.out.println("Please enter a number from 6 to 9.");}
      in.nextLine(); int left=n,i=0;
      while(left>1){
        if(!out[i]){ int d1=r.nextInt(6)+1,d2=r.nextInt(6)+1;
          System.out.print(names[i]+", press ENTER to roll.");in.nextLine();
          System.out.println(names[i]+" rolled "+(d1+d2)+".");
          if(d1+d2==k[i]){out[i]=true;left--;System.out.println(names[i]+" is knocked out!");}}
        i=(i+1)%n;}
      for(i=0;i<n;i++)if(!out[i])System.out.println(names[i]+" wins!");
      System.out.print("Play again? (y/n) ");again=in.next();
    }while(again.equalsIgnoreCase("y"));
    System.out.println("Thanks for playing!");
  }
}
