#include <iostream>
#include <random>
#include <string>
class Die { std::mt19937 gen; std::uniform_int_distribution<int> d;
 public: Die():gen(std::random_device{}()),d(1,6){} int roll(){return d(gen);} };
Die die1, die2;
bool wantsRoll(){
  std::string s;
  while(true){ std::cout<<"Roll or hold? (r/h): "; if(!std::getline(std::cin,s)) return false;
    if(s=="r") return true;
    if(s=="h") return false;
    std::cout<<"Please enter r or h.\n"; }
}
void turn(bool human,int &score){
  std::cout<<(human?"Your turn.\n":"Computer's turn.\n");
  int total=0;
  for(;;){
    int a=die1.roll(); int b=die2.roll();
    std::cout<<(human?"You":"Computer")<<" rolled "<<a<<" and "<<b<<".\n";
    if(a+b==2){std::cout<<"Snake eyes! Whole score lost.\n"; score=0; return;}
    if(a==1||b==1){std::cout<<"Pig out! Turn total lost.\n"; return;}
    total+=a+b; std::cout<<"Turn total: "<<total<<"\n";
    if(human){ if(!wantsRoll()) break; }
    else if(total>20||score+total>=50){std::cout<<"Computer holds.\n"; break;}
  }
  score+=total;
}
int main(){
  int s[2]={0,0}; std::cout<<"Welcome to Two-Dice Pig!\n";
  for(int p=0;;p=1-p){ turn(p==0,s[p]);
    std::cout<<"Score: You "<<s[0]<<", Computer "<<s[1]<<"\n";
    if(s[p]>=50){std::cout<<(p==0?"You win!\n":"Computer wins!\n"); return 0;} }
}
