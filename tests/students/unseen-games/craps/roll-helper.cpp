#include <cstdlib>
#include <ctime>
#include <iostream>
#include <sstream>
#include <string>
using namespace std;

int rollDice() {
    int a = rand() % 6 + 1;
    int b = rand() % 6 + 1;
    cout << "You rolled " << a << " + " << b << " = " << a + b << endl;
    return a + b;
}

int getBet(int money) {
    string line;
    while (true) {
        cout << "Your bet (0 to quit)? ";
        if (!getline(cin, line)) exit(0);
        stringstream ss(line);
        int bet;
        char extra;
        if (ss >> bet && !(ss >> extra) && bet >= 0 && bet <= money) return bet;
        cout << "You can bet from 0 to " << money << "." << endl;
    }
}

bool playGame() {
    srand(time(NULL));
    int point = rollDice();
    if (point == 7 || point == 11) return true;
    if (point == 2 || point == 3 || point == 12) return false;
    cout << "The point is " << point << "." << endl;
    int sum;
    do {
        sum = rollDice();
    } while (sum != point && sum != 7);
    return sum == point;
}

int main() {
    int money = 10;
    cout << "Welcome to Craps. You have $10." << endl;
    while (money > 0 && money < 20) {
        int bet = getBet(money);
        if (bet == 0) {
            cout << "You leave with $" << money << "." << endl;
            return 0;
        }
        if (playGame()) {
            money += bet;
            cout << "You win! You have $" << money << "." << endl;
        } else {
            money -= bet;
            cout << "You lose. You have $" << money << "." << endl;
        }
    }
    cout << (money == 0 ? "You are broke." : "You doubled your money!") << endl;
}
