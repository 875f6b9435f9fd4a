#include <iostream>
#include <random>
#include <string>
class Die { std::mt19937 gen; std::uniform_int_distribution<int> d; int face;
 public: Die():gen(std::random_device{}()),d(1,6){roll();} void roll(){face=d(gen);} int value()const{return face;} };
class Player {
  int body=0,head=0,legs=0,eye=0,feeler=0,tail=0; Die die;
  void add(int&slot,int most,const char*w){ if(slot<most){slot++;std::cout<<"You got: "<<w<<".\n";} else std::cout<<"You don't need another "<<w<<".\n"; }
 public:
  std::string name;
  int parts(){return body+head+legs+eye+feeler+tail;}
  void turn(){
    std::string s; std::cout<<name<<", press ENTER to roll.\n"; std::getline(std::cin,s);
    die.roll(); int r=die.value(); std::cout<<"You rolled a "<<r<<".\n";
    if(r>1&&!body) std::cout<<"You need a body first.\n";
    else switch(r){
      case 1:add(body,1,"body");break; case 2:add(head,1,"head");break; case 3:add(legs,2,"leg");break;
      case 4:if(head)add(eye,1,"eye");else std::cout<<"You need a head first.\n";break;
      case 5:if(head)add(feeler,1,"feeler");else std::cout<<"You need a head first.\n";break;
      default:add(tail,1,"tail");}
    std::cout<<name<<" has "<<parts()<<" of 7 parts.\n";
  }};
int main(){ Player a,b; std::cout<<"Welcome to Beetle!\nPlayer 1, enter your name: "; std::getline(std::cin,a.name);
  std::cout<<"Player 2, enter your name: "; std::getline(std::cin,b.name);
  for(;;){ a.turn(); if(a.parts()==7){std::cout<<a.name<<" wins!\n";break;} b.turn(); if(b.parts()==7){std::cout<<b.name<<" wins!\n";break;} } }
