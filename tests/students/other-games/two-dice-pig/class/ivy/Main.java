import java.util.*;
public class Main {
  static Random rng=new Random(); static Scanner sc=new Scanner(System.in); static int you,cpu;
  static int throwDice(String who){
    int a=1+rng.nextInt(6), b=1+rng.nextInt(6);
    System.out.println(who+" rolled "+a+" and "+b+".");
    if(a==1&&b==1){System.out.println("Snake eyes! Whole score lost.");return -1;}
    if(a==1||b==1){System.out.println("Pig out! Turn total lost.");return 0;}
    return a+b;
  }
  static void human(){ System.out.println("Your turn."); int t=0;
    while(true){ int v=throwDice("You"); if(v<0) you=0; if(v<=0) return;
      t+=v; System.out.println("Turn total: "+t); String s;
      do{ System.out.print("Roll or hold? (r/h): "); s=sc.nextLine();
        if(!s.equals("r")&&!s.equals("h")) System.out.println("Please enter r or h.");
      }while(!s.equals("r")&&!s.equals("h"));
      if(s.equals("h")){you+=t;return;} } }
  static void computer(){ System.out.println("Computer's turn."); int t=0;
    while(t<20){ int v=throwDice("Computer"); if(v<0) cpu=0; if(v<=0) return;
      t+=v; System.out.println("Turn total: "+t); }
    System.out.println("Computer holds."); cpu+=t; }
  static void show(){System.out.println("Score: You "+you+", Computer "+cpu);}
  public static void main(String[] a){ System.out.println("Welcome to Two-Dice Pig!");
    while(true){ human(); show(); if(you>=50){System.out.println("You win!");break;}
      computer(); show(); if(cpu>=50){System.out.println("Computer wins!");break;} } }
}
