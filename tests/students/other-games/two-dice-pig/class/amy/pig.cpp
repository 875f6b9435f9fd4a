#include <iostream>
#include <cstdlib>
#include <ctime>
using namespace std;
int main(){
  srand(time(0));
  int me=0, cpu=0; bool myTurn=true;
  cout<<"Welcome to Two-Dice Pig!"<<endl;
  while(me<50 && cpu<50){
    int t=0;
    if(myTurn){
      cout<<"Your turn."<<endl;
      char c='r';
      while(c=='r'){
        int a=rand()%6+1, b=rand()%6+1;
        cout<<"You rolled "<<a<<" and "<<b<<"."<<endl;
        if(a==1&&b==1){cout<<"Snake eyes! Whole score lost."<<endl; me=0;t=0;break;}
        if(a==1||b==1){cout<<"Pig out! Turn total lost."<<endl; t=0;break;}
        t+=a+b; cout<<"Turn total: "<<t<<endl;
        cout<<"Roll or hold? (r/h): "; cin>>c;
        while(c!='r'&&c!='h'){cout<<"Please enter r or h."<<endl<<"Roll or hold? (r/h): "; cin>>c;}
      }
      me+=t;
    } else {
      cout<<"Computer's turn."<<endl;
      while(true){
        int a=rand()%6+1, b=rand()%6+1;
        cout<<"Computer rolled "<<a<<" and "<<b<<"."<<endl;
        if(a==1&&b==1){cout<<"Snake eyes! Whole score lost."<<endl; cpu=0;break;}
        if(a==1||b==1){cout<<"Pig out! Turn total lost."<<endl; break;}
        t+=a+b; cout<<"Turn total: "<<t<<endl;
        if(t>=20||cpu+t>=50){cout<<"Computer holds."<<endl; cpu+=t;break;}
      }
    }
    cout<<"Score: You "<<me<<", Computer "<<cpu<<endl;
    myTurn=!myTurn;
  }
  if(me>=50) cout<<"You win!"<<endl; else cout<<"Computer wins!"<<endl;
}
