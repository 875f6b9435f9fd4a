#include <iostream>
#include <cstdlib>
#include <ctime>
using namespace std;
int main(){
  srand(time(0)); int wins=0,losses=0,round=1,dealer=0; char again='y';
  cout<<"Welcome to Dice Blackjack!"<<endl;
  while(again=='y'){
    cout<<"Round "<<round<<endl;
    int d1=rand()%6+1; int d2=rand()%6+1; int total=d1+d2; char c='h';
    cout<<"You rolled "<<d1<<" and "<<d2<<". Your total is "<<total<<"."<<endl;
    while(total<21&&c!='s'){ cout<<"Hit or stand? (h/s): "; cin>>c;
      if(c=='h'){d1=rand()%6+1; total+=d1; cout<<"You rolled "<<d1<<". Your total is "<<total<<"."<<endl;}
      else if(c!='s') cout<<"Invalid choice."<<endl; }
    if(total>21){cout<<"You bust!"<<endl<<"Dealer wins the round."<<endl; losses++;}
    else{
      while(dealer<17){d1=rand()%6+1; dealer+=d1; cout<<"Dealer rolled "<<d1<<". Dealer total is "<<dealer<<"."<<endl;}
      if(dealer>21){cout<<"Dealer busts!"<<endl<<"You win the round."<<endl; wins++;}
      else if(total>dealer){cout<<"You win the round."<<endl; wins++;}
      else if(total<dealer){cout<<"Dealer wins the round."<<endl; losses++;}
      else cout<<"Push."<<endl; }
    cout<<"Wins: You "<<wins<<", Dealer "<<losses<<endl;
    cout<<"Play again? (y/n): "; cin>>again; round++;
  }
  cout<<"Thanks for playing!"<<endl;
}
