#include <iostream>
#include <string>
#include <cstdlib>
#include <ctime>
using namespace std;
int main(){
  srand(time(0));
  string name[2]; int have[2][7]={{0}}; int total[2]={0,0};
  string part[7]={"","body","head","leg","eye","feeler","tail"};
  int need[7]={0,1,1,2,1,1,1};
  cout<<"Welcome to Beetle!"<<endl;
  for(int i=0;i<2;i++){cout<<"Player "<<i+1<<", enter your name: "; cin>>name[i];}
  cin.ignore(1000,'\n');
  int p=0;
  while(true){
    cout<<name[p]<<", press ENTER to roll."; cin.get();
    int r=rand()%6+1;
    cout<<"You rolled a "<<r<<"."<<endl;
    if(r!=1&&have[p][1]==0) cout<<"You need a body first."<<endl;
    else if((r==4||r==5)&&have[p][2]==0) cout<<"You need a head first."<<endl;
    else if(have[p][r]==need[r]) cout<<"You don't need another "<<part[r]<<"."<<endl;
    else {have[p][r]++; total[p]++; cout<<"You got: "<<part[r]<<"."<<endl;}
    cout<<name[p]<<" has "<<total[p]<<" of 7 parts."<<endl;
    if(total[p]==7) break;
    p=1-p;
  }
  cout<<name[p]<<" wins!"<<endl;
}
