import java.util.Scanner;
import java.util.concurrent.ThreadLocalRandom;
public class Blackjack {
  static int roll(){return ThreadLocalRandom.current().nextInt(1,7);}
  public static void main(String[] z){
    Scanner k=new Scanner(System.in); int w=0,l=0,r=1; String again;
    System.out.println("Welcome to Dice Blackjack!");
    do{ System.out.println("Round "+r++);
      int a=roll(),b=roll(),t=a+b;
      System.out.printf("You rolled %d and %d. Your total is %d.%n",a,b,t);
      boolean stand=false;
      while(!stand&&t<21){ System.out.print("Hit or stand? (h/s): ");
        switch(k.nextLine().trim()){
          case "h": a=roll(); t+=a; System.out.printf("You rolled %d. Your total is %d.%n",a,t); break;
          case "s": stand=true; break;
          default: System.out.println("Invalid choice."); } }
      if(t>21){System.out.println("You bust!\nDealer wins the round."); l++;}
      else{ int d=0; do{a=roll(); d+=a; System.out.printf("Dealer rolled %d. Dealer total is %d.%n",a,d);}while(d<=16);
        if(d>21){System.out.println("Dealer busts!\nYou win the round."); w++;}
        else if(t>d){System.out.println("You win the round."); w++;}
        else if(t==d) System.out.println("Push.");
        else{System.out.println("Dealer wins the round."); l++;} }
      System.out.printf("Wins: You %d, Dealer %d%nPlay again? (y/n): ",w,l); again=k.nextLine();
    }while(again.equalsIgnoreCase("y"));
    System.out.println("Thanks for playing!"); k.close();
  }
}
