#include <iostream>
#include <string>
#include <cstdlib>
#include <ctime>
using namespace std;
struct Bug{string name; int n[6]; int total;};
const string NAMES[]={"body","head","leg","eye","feeler","tail"};
int rollDie(){return 1+(int)(6.0*rand()/(RAND_MAX+1.0));}
void play(Bug&b){
  string junk; cout<<b.name<<", press ENTER to roll."; getline(cin,junk);
  int r=rollDie(); cout<<"You rolled a "<<r<<".\n";
  int limit=(r==3)?2:1;
  if(r!=1&&b.n[0]==0) cout<<"You need a body first.\n";
  else if(r==4&&b.n[1]==0) cout<<"You need a head first.\n";
  else if(b.n[r-1]>=limit) cout<<"You don't need another "<<NAMES[r-1]<<".\n";
  else{b.n[r-1]++;b.total++;cout<<"You got: "<<NAMES[r-1]<<".\n";}
  cout<<b.name<<" has "<<b.total<<" of 7 parts.\n";
}
int main(){ srand(time(NULL)); Bug b[2]={}; cout<<"Welcome to Beetle!\n";
  for(int i=0;i<2;i++){cout<<"Player "<<i+1<<", enter your name: ";getline(cin,b[i].name);}
  int t=1; do{t=(t+1)%2;play(b[t]);}while(b[t].total<7);
  cout<<b[t].name<<" wins!\n";}
