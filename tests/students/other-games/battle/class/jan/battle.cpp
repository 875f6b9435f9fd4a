#include <iostream>
#include <cstdlib>
#include <ctime>
using namespace std;
int main() {
    srand(time(NULL));
    int hero = 30, monster = 25, potions = 2, choice;
    cout << "A monster appears!" << endl;
    while (hero > 0 && monster > 0) {
        cout << "Hero: " << hero << " HP, Monster: " << monster << " HP, Potions: " << potions << endl;
        while (true) {
            cout << "Choose (1 = attack, 2 = potion): ";
            cin >> choice;
            if (choice != 1 && choice != 2) cout << "Invalid choice." << endl;
            else if (choice == 2 && potions == 0) cout << "No potions left!" << endl;
            else break;
        }
        if (choice == 1) {
            if (rand() % 100 < 20) cout << "You miss!" << endl;
            else {
                int d = rand() % 6 + 4;
                monster -= d;
                if (monster < 0) monster = 0;
                cout << "You hit the monster for " << d << " damage." << endl;
            }
        } else {
            int gain = 10;
            if (hero + gain > 30) gain = 30 - hero;
            hero += gain; potions--;
            cout << "You drink a potion and gain " << gain << " HP." << endl;
        }
        if (monster > 0) {
            int d = rand() % 6 + 3;
            hero -= d;
            if (hero < 0) hero = 0;
            cout << "The monster hits you for " << d << " damage." << endl;
        }
    }
    cout << "Hero: " << hero << " HP, Monster: " << monster << " HP, Potions: " << potions << endl;
    if (monster == 0) cout << "You defeated the monster!" << endl; else cout << "You have been defeated." << endl;
}
