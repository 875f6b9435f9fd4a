#include <iostream>
#include <map>
#include <random>
#include <string>
#include <vector>
using namespace std;

const map<int, int> LADDERS = {{3, 22}, {5, 8}, {11, 26}, {20, 29}};
const map<int, int> CHUTES = {{17, 4}, {19, 7}, {21, 19}, {27, 1}};

int spin() {
    static random_device device;
    return uniform_int_distribution<int>(1, 6)(device);
}

void takeTurn(int &square) {
    int s = spin();
    if (square + s > 30) {
        cout << "You spun a " << s << ", which is too far. Stay on " << square << "." << endl;
        return;
    }
    square += s;
    cout << "You spun a " << s << " and move to " << square << "." << endl;
    if (LADDERS.count(square)) {
        square = LADDERS.at(square);
        cout << "A ladder! Climb to " << square << "." << endl;
    } else if (CHUTES.count(square)) {
        square = CHUTES.at(square);
        cout << "A chute! Slide to " << square << "." << endl;
    }
}

int main() {
    string line;
    cout << "Chutes and Ladders" << endl << "Ready to play? (y/n) ";
    getline(cin, line);
    if (line != "y") {
        cout << "Maybe next time." << endl;
        return 0;
    }
    int count;
    cout << "How many players? ";
    cin >> count;
    while (count < 2 || count > 4) {
        cout << "Sorry, 2 to 4 can play." << endl << "How many players? ";
        cin >> count;
    }
    cin.ignore(1000, '\n');
    vector<int> squares(count, 0);
    int turn = 0, who = -1;
    do {
        who = (who + 1) % count;
        cout << "\nTurn " << ++turn << ": Player " << who + 1 << " is on square " << squares[who] << ". Press ENTER to spin.";
        getline(cin, line);
        takeTurn(squares[who]);
    } while (squares[who] != 30);
    cout << "\nPlayer " << who + 1 << " wins after " << turn << " turns!" << endl;
}
