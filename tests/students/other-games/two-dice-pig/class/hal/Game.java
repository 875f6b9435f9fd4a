package hw4;
import java.io.*;
public class Game {
  public static void main(String[] x) throws IOException {
    BufferedReader r=new BufferedReader(new InputStreamReader(System.in));
    Die d1=new Die(), d2=new Die();
    String[] names={"You","Computer"}; int[] s=new int[2]; int p=0;
    System.out.println("Welcome to Two-Dice Pig!");
    while(true){
      System.out.println(p==0?"Your turn.":"Computer's turn.");
      int t=0; boolean going=true;
      while(going){
        d1.roll(); d2.roll(); int a=d1.getFace(), b=d2.getFace();
        System.out.println(names[p]+" rolled "+a+" and "+b+".");
        if(a==1&&b==1){System.out.println("Snake eyes! Whole score lost.");s[p]=0;going=false;}
        else if(a==1||b==1){System.out.println("Pig out! Turn total lost.");going=false;}
        else { t+=a+b; System.out.println("Turn total: "+t);
          if(p==0){ String l;
            while(true){System.out.print("Roll or hold? (r/h): "); l=r.readLine().trim();
              if(l.equalsIgnoreCase("r")||l.equalsIgnoreCase("h")) break;
              System.out.println("Please enter r or h.");}
            if(l.equalsIgnoreCase("h")){s[p]+=t;going=false;}
          } else if(t>=20||s[p]+t>=50){System.out.println("Computer holds.");s[p]+=t;going=false;}
        }
      }
      System.out.println("Score: You "+s[0]+", Computer "+s[1]);
      if(s[p]>=50) break;
      p=1-p;
    }
    System.out.println(p==0?"You win!":"Computer wins!");
  }
}
