#include <iostream>
#include <string>
#include <vector>
#include <random>
#include <ctime>
using namespace std;
default_random_engine eng(time(nullptr));
int die(){uniform_int_distribution<int> d(1,6);return d(eng);}
int readInt(const string&q,int lo,int hi){int v;cout<<q;cin>>v;while(v<lo||v>hi){cout<<"Please enter a number from "<<lo<<" to "<<hi<<".\n"<<q;cin>>v;}cin.ignore();return v;}
class Player{public:string name;int number=0;bool out=false;};
int main(){cout<<"Welcome to Knock Out!\n";int n=readInt("How many players? ",2,4);vector<Player> p(n);
  for(int i=0;i<n;i++){cout<<"Player "<<i+1<<", enter your name: ";getline(cin,p[i].name);}
  string a="y";
  while(a=="y"){
    for(auto&x:p)x.number=readInt(x.name+", choose your knock-out number: ",6,9);
    int alive=n,t=0;
    while(alive>1){Player&x=p[t%n];t++;if(x.out)continue;
      string s;cout<<x.name<<", press ENTER to roll.";getline(cin,s);
      int d1=die();int d2=die();cout<<x.name<<" rolled "<<d1+d2<<".\n";
      if(d1+d2==x.number){x.out=true;alive--;cout<<x.name<<" is knocked out!\n";}}
    for(auto&x:p)if(!x.out)cout<<x.name<<" wins!\n";
    cout<<"Play again? (y/n) ";getline(cin,a);}
  cout<<"Thanks for playing!\n";}
