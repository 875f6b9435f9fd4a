#include <iostream>
#include <cstdlib>
#include <ctime>
using namespace std;
int main() {
    srand(time(0));
    int sticks, take;
    cout << "Welcome to the Game of Sticks!" << endl;
    cout << "How many sticks are on the table (10-100)? ";
    cin >> sticks;
    while (sticks < 10 || sticks > 100) {
        cout << "Please enter a number between 10 and 100." << endl;
        cout << "How many sticks are on the table (10-100)? ";
        cin >> sticks;
    }
    bool myTurn = rand() % 2 == 0;
    cout << (myTurn ? "You go first." : "The computer goes first.") << endl;
    while (sticks > 0) {
        if (sticks == 1) cout << "\nThere is 1 stick on the table.\n";
        else cout << "\nThere are " << sticks << " sticks on the table.\n";
        if (myTurn) {
            do {
                cout << "How many sticks do you take (1-3)? ";
                cin >> take;
                if (take < 1 || take > 3 || take > sticks) cout << "You can't take that many.\n";
            } while (take < 1 || take > 3 || take > sticks);
        } else {
            // keep picking until it is legal
            do { take = rand() % 3 + 1; } while (take > sticks);
            cout << "The computer takes " << take << ".\n";
        }
        sticks -= take;
        myTurn = !myTurn;
    }
    if (myTurn) cout << "The computer took the last stick. You win!\n";
    else cout << "You took the last stick. You lose!\n";
    return 0;
}
