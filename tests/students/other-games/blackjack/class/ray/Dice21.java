import java.util.Scanner;
class Hand { int total; int hit(){int d=(int)(Math.random()*6+1); total+=d; return d;} boolean bust(){return total>21;} }
public class Dice21 {
  public static void main(String[] x){ Scanner s=new Scanner(System.in); int w=0,l=0,r=0; char again='y';
    System.out.println("Welcome to Dice Blackjack!");
    while(again=='y'){ r++; System.out.println("Round "+r); Hand me=new Hand(), d=new Hand();
      System.out.println("You rolled "+me.hit()+" and "+me.hit()+". Your total is "+me.total+".");
      while(!me.bust()){ System.out.print("Hit or stand? (h/s): "); char c=s.next().charAt(0);
        if(c=='s') break;
        if(c=='h') System.out.println("You rolled "+me.hit()+". Your total is "+me.total+"."); else System.out.println("Invalid choice."); }
      if(me.bust()){System.out.println("You bust!");System.out.println("Dealer wins the round.");l++;}
      else{ while(d.total<17) System.out.println("Dealer rolled "+d.hit()+". Dealer total is "+d.total+".");
        if(d.bust()) System.out.println("Dealer busts!");
        if(d.bust()||me.total>d.total){System.out.println("You win the round.");w++;}
        else if(me.total<d.total){System.out.println("Dealer wins the round.");l++;} else System.out.println("Push."); }
      System.out.println("Wins: You "+w+", Dealer "+l); System.out.print("Play again? (y/n): "); again=s.next().charAt(0); }
    System.out.println("Thanks for playing!"); }
}
