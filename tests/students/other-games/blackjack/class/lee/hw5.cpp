#include <iostream>
#include <string>
#include <cstdlib>
#include <ctime>
using namespace std;
struct Hand{ int total=0; int add(){int d=1+rand()%6; total+=d; return d;} };
string ask(string q){ cout<<q; string s; getline(cin,s); return s; }
int main(){
  srand(time(NULL)); int w=0,l=0; cout<<"Welcome to Dice Blackjack!\n";
  for(int r=1;;r++){ Hand me,dl; cout<<"Round "<<r<<"\n";
    int a=me.add(); int b=me.add();
    cout<<"You rolled "<<a<<" and "<<b<<". Your total is "<<me.total<<".\n";
    while(me.total<21){ string s=ask("Hit or stand? (h/s): ");
      if(s=="h"){a=me.add(); cout<<"You rolled "<<a<<". Your total is "<<me.total<<".\n";}
      else if(s=="s") break; else cout<<"Invalid choice.\n"; }
    int res=-1;
    if(me.total>21) cout<<"Busted, too bad!\n";
    else{ while(dl.total<17){a=dl.add(); cout<<"Dealer rolled "<<a<<". Dealer total is "<<dl.total<<".\n";}
      if(dl.total>21){cout<<"Dealer busts!\n"; res=1;} else res=me.total-dl.total; }
    if(res>0){w++;cout<<"You win the round.\n";} else if(res<0){l++;cout<<"Dealer wins the round.\n";} else cout<<"Push.\n";
    cout<<"Wins: You "<<w<<", Dealer "<<l<<"\n";
    if(ask("Play again? (y/n): ")!="y") break; }
  cout<<"Thanks for playing!\n";
}
