#include <iostream>
#include <string>
#include <cstdlib>
#include <ctime>
using namespace std;

int rollDie() { return rand() % 6 + 1; }

int humanTurn() {
    int total = 0;
    while (true) {
        int d = rollDie();
        if (d == 1) {
            cout << "You rolled a 1. Pig! No points this turn." << endl;
            return 0;
        }
        total += d;
        cout << "You rolled a " << d << ". Turn total: " << total << endl;
        string ans;
        cout << "Roll again or hold (r/h)? ";
        getline(cin, ans);
        while (ans != "r" && ans != "h") {
            cout << "Please enter r or h." << endl;
            cout << "Roll again or hold (r/h)? ";
            getline(cin, ans);
        }
        if (ans == "h") {
            cout << "You hold and bank " << total << " points." << endl;
            return total;
        }
    }
}

int computerTurn() {
    int total = 0;
    while (total < 20) {
        int d = rollDie();
        if (d == 1) {
            cout << "Computer rolled a 1. Pig! No points this turn." << endl;
            return 0;
        }
        total += d;
        cout << "Computer rolled a " << d << ". Turn total: " << total << endl;
    }
    cout << "Computer holds and banks " << total << " points." << endl;
    return total;
}

int main() {
    srand(time(0));
    string name, again;
    cout << "Welcome to Pig!\nThe first player to reach 100 points wins.\nWhat is your name? ";
    getline(cin, name);
    do {
        int me = 0, cpu = 0;
        bool myTurn = true;
        while (me < 100 && cpu < 100) {
            cout << endl << (myTurn ? name : "Computer") << "'s turn." << endl;
            if (myTurn) me += humanTurn();
            else cpu += computerTurn();
            cout << "Score: " << name << " " << me << ", Computer " << cpu << endl;
            myTurn = !myTurn;
        }
        if (me >= 100) cout << endl << name << " wins, " << me << " to " << cpu << "!" << endl;
        else cout << "\nComputer wins, " << cpu << " to " << me << "!" << endl;
        cout << "Play again (y/n)? ";
        getline(cin, again);
    } while (again == "y");
    cout << "Thanks for playing!" << endl;
    return 0;
}
