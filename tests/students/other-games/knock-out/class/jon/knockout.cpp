#include <iostream>
#include <string>
#include <cstdlib>
#include <ctime>
using namespace std;
int main(){
  srand(time(0)); int n; string name[4]; int num[4]; bool out[4]; char again;
  cout<<"Welcome to Knock Out!\nHow many players? "; cin>>n;
  while(n<2||n>4){cout<<"Please enter a number from 2 to 4.\nHow many players? ";cin>>n;}
  for(int i=0;i<n;i++){cout<<"Player "<<i+1<<", enter your name: ";cin>>name[i];}
  do{
    for(int i=0;i<n;i++){ out[i]=false;
      do{cout<<name[i]<<", choose your knock-out number: ";cin>>num[i];
        if(num[i]<6||num[i]>9)cout<<"Please enter a number from 6 to 9.\n";}while(num[i]<6||num[i]>9);}
    cin.ignore(100,'\n');
    int left=n;
    for(int i=0;left>1;i=(i+1)%n){
      if(out[i])continue;
      cout<<name[i]<<", press ENTER to roll.";cin.get();
      int sum=(rand()%6+1)+(rand()%6+1);
      cout<<name[i]<<" rolled "<<sum<<".\n";
      if(sum==num[i]){out[i]=true;left--;cout<<name[i]<<" is knocked out!\n";}
    }
    for(int i=0;i<n;i++)if(!out[i])cout<<name[i]<<" wins!\n";
    cout<<"Play again? (y/n) ";cin>>again;
  }while(again=='y');
  cout<<"Thanks for playing!\n";
}
