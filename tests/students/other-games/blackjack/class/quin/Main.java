import java.util.*;
public class Main {
  static Random g=new Random(); static Scanner in=new Scanner(System.in);
  static void p(String s){System.out.println(s);}
  static int player(){ int a=g.nextInt(6)+1,b=g.nextInt(6)+1,t=a+b;
    p("You rolled "+a+" and "+b+". Your total is "+t+".");
    while(t<21){ System.out.print("Hit or stand? (h/s): "); String s=in.next();
      if(s.equals("s")) break;
      if(s.equals("h")){a=g.nextInt(6)+1;t+=a;p("You rolled "+a+". Your total is "+t+".");} else p("Invalid choice."); }
    return t; }
  static int dealer(){ int t=0; while(t<17){int a=g.nextInt(5)+1;t+=a;p("Dealer rolled "+a+". Dealer total is "+t+".");} return t; }
  public static void main(String[] x){ p("Welcome to Dice Blackjack!"); int w=0,l=0;
    for(int r=1;;r++){ p("Round "+r); int t=player();
      if(t>21){p("You bust!");p("Dealer wins the round.");l++;}
      else{ int d=dealer(); if(d>21)p("Dealer busts!");
        if(d>21||t>d){p("You win the round.");w++;} else if(t<d){p("Dealer wins the round.");l++;} else p("Push."); }
      p("Wins: You "+w+", Dealer "+l); System.out.print("Play again? (y/n): ");
      if(in.next().equals("n")) break; }
    p("Thanks for playing!"); }
}
