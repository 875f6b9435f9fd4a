#include <cstdio>
#include <cstdlib>
#include <ctime>
int roll(){ return 1+(int)(6.0*rand()/(RAND_MAX+1.0)); }
int play(int score,int cpu){
  int t=0; char c;
  printf(cpu?"Computer's turn.\n":"Your turn.\n");
  do{
    int a=roll(); int b=roll();
    printf("%s rolled %d and %d.\n",cpu?"Computer":"You",a,b);
    if(a==1&&b==1){printf("Snake eyes! Whole score lost.\n"); return score;}
    if(a==1||b==1){printf("Pig out! Turn total lost.\n"); return score;}
    t+=a+b; printf("Turn total: %d\n",t);
    if(cpu){ c=(t>=20||score+t>=50)?'h':'r'; if(c=='h') printf("Computer holds.\n"); }
    else while(1){ printf("Roll or hold? (r/h): "); if(scanf(" %c",&c)!=1) exit(0);
      if(c=='r'||c=='h') break;
      printf("Please enter r or h.\n"); }
  }while(c=='r');
  return score+t;
}
int main(){
  srand(time(NULL)); int y=0,c=0; printf("Welcome to Two-Dice Pig!\n");
  while(1){
    y=play(y,0); printf("Score: You %d, Computer %d\n",y,c);
    if(y>50){printf("You win!\n");break;}
    c=play(c,1); printf("Score: You %d, Computer %d\n",y,c);
    if(c>50){printf("Computer wins!\n");break;}
  }
}
