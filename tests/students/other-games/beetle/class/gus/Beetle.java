import java.util.Scanner;
public class Beetle {
  public static void main(String[] args){
    Scanner in=new Scanner(System.in);
    String[] parts={"body","head","leg","eye","feeler","tail"}; int[] max={1,1,2,1,1,1};
    int[][] has=new int[2][6]; int[] n=new int[2]; String[] names=new String[2];
    System.out.println("Welcome to Beetle!");
    for(int i=0;i<2;i++){System.out.print("Player "+(i+1)+", enter your name: ");names[i]=in.nextLine();}
    for(int p=0;;p=1-p){
      System.out.print(names[p]+", press ENTER to roll."); in.nextLine();
      int r=(int)(Math.random()*6)+1;
      System.out.println("You rolled a "+r+".");
      if(r!=1&&has[p][0]==0) System.out.println("You need a body first.");
      else if((r==4||r==5)&&has[p][1]==0) System.out.println("You need a head first.");
      else if(has[p][r-1]==max[r-1]) System.out.println("You don't need another "+parts[r-1]+".");
      else{has[p][r-1]++;n[p]++;System.out.println("You got: "+parts[r-1]+".");}
      System.out.printf("%s has %d of 7 parts.%n",names[p],n[p]);
      if(n[p]==7){System.out.println(names[p]+" wins!");break;}
    }
    in.close();
  }
}
