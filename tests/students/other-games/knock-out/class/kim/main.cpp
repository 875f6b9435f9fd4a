#include <iostream>
#include <string>
#include <vector>
#include <random>
using namespace std;
struct Player{string name;int number;};
int askInt(string q,int lo,int hi){ while(true){cout<<q;string s;getline(cin,s);int v=stoi(s);if(v>=lo&&v<=hi)return v;cout<<"Please enter a number from "<<lo<<" to "<<hi<<"."<<endl;} }
int rollDice(){static random_device rd;static mt19937 g(rd());uniform_int_distribution<> d(2,12);return d(g);}
void game(vector<Player> v){
  for(auto&p:v)p.number=askInt(p.name+", choose your knock-out number: ",6,9);
  size_t i=0;
  while(v.size()>1){ string s; cout<<v[i].name<<", press ENTER to roll.";getline(cin,s);
    int r=rollDice();cout<<v[i].name<<" rolled "<<r<<"."<<endl;
    if(r==v[i].number){cout<<v[i].name<<" is knocked out!"<<endl;v.erase(v.begin()+i);}else i++;
    if(i>=v.size())i=0;}
  cout<<v[0].name<<" wins!"<<endl;
}
int main(){cout<<"Welcome to Knock Out!"<<endl; vector<Player> v(askInt("How many players? ",2,4));
  for(size_t i=0;i<v.size();i++){cout<<"Player "<<i+1<<", enter your name: ";getline(cin,v[i].name);}
  string a;do{game(v);cout<<"Play again? (y/n) ";getline(cin,a);}while(a=="y");
  cout<<"Thanks for playing!"<<endl;}
