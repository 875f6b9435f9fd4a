#include <iostream>
#include <random>
#include <ctime>
#include <string>
using namespace std;
default_random_engine eng(time(nullptr));
int roll(){ uniform_int_distribution<int> d(1,6); return d(eng); }
int player(){
  int a=roll(), b=roll(), t=a+b;
  cout<<"You rolled "<<a<<" and "<<b<<". Your total is "<<t<<".\n";
  while(t<21){ string s; cout<<"Hit or stand? (h/s): "; cin>>s;
    if(s=="s") break;
    if(s!="h"){cout<<"Invalid choice.\n"; continue;}
    int d=roll(); t+=d; cout<<"You rolled "<<d<<". Your total is "<<t<<".\n"; }
  return t;
}
int dealer(){ int t=0; while(t<17){int d=roll(); t+=d; cout<<"Dealer rolled "<<d<<". Dealer total is "<<t<<".\n";} return t; }
int main(){
  cout<<"Welcome to Dice Blackjack!\n"; int w=0,l=0,r=0; char again;
  do{ cout<<"\nRound "<<++r<<"\n"; int p=player();
    if(p>21){cout<<"You bust!\nDealer wins the round.\n"; l++;}
    else{ int d=dealer(); if(d>21) cout<<"Dealer busts!\n";
      if(d>21||p>d){cout<<"You win the round.\n"; w++;}
      else if(d>p){cout<<"Dealer wins the round.\n"; l++;}
      else cout<<"Push.\n"; }
    cout<<"Wins: You "<<w<<", Dealer "<<l<<"\nPlay again? (y/n): "; cin>>again;
  }while(again=='y');
  cout<<"Thanks for playing!\n";
}
