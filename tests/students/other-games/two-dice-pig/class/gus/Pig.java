import java.util.Scanner;
public class Pig {
  static Scanner in = new Scanner(System.in);
  static int die(){ return (int)(Math.random()*6)+1; }
  static int turn(boolean human,int score){
    System.out.println(human?"Your turn.":"Computer's turn.");
    int t=0;
    while(true){
      int a=die(), b=die();
      System.out.println((human?"You":"Computer")+" rolled "+a+" and "+b+".");
      if(a==1&&b==1){System.out.println("Snake eyes! Whole score lost.");return 0;}
      if(a==1||b==1){System.out.println("Pig out! Turn total lost.");return score;}
      t+=a+b; System.out.println("Turn total: "+t);
      if(human){
        System.out.print("Roll or hold? (r/h): "); char c=in.next().charAt(0);
        while(c!='r'&&c!='h'){System.out.println("Please enter r or h.");System.out.print("Roll or hold? (r/h): ");c=in.next().charAt(0);}
        if(c=='h') return score+t;
      } else if(t>=20||score+t>=50){System.out.println("Computer holds.");return score+t;}
    }
  }
  public static void main(String[] x){
    System.out.println("Welcome to Two-Dice Pig!");
    int y=0,c=0; boolean h=true;
    while(y<50&&c<50){ if(h) y=turn(true,y); else c=turn(false,c);
      System.out.printf("Score: You %d, Computer %d%n",y,c); h=!h; }
    System.out.println(y>=50?"You win!":"Computer wins!");
  }
}
