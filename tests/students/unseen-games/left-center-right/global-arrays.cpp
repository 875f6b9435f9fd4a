#include <iostream>
#include <string>
#include <cstdlib>
#include <ctime>
using namespace std;

string names[6];
int chips[6], num, pot;

void give(int from, int to) {
    chips[from]--;
    chips[to]++;
    cout << "  " << names[from] << " passes a chip to " << names[to] << "." << endl;
}

void doTurn(int p) {
    int dice = chips[p] > 3 ? 3 : chips[p];
    int r[3], dots = 0;
    cout << names[p] << ", press ENTER to roll " << dice << " dice.";
    cin.ignore(256, '\n');
    cout << names[p] << " rolls:";
    for (int i = 0; i < dice; i++) {
        r[i] = rand() % 6;
        if (r[i] == 0) cout << " L";
        else if (r[i] == 1) cout << " R";
        else if (r[i] == 2) cout << " C";
        else cout << " .";
    }
    cout << endl;
    for (int i = 0; i < dice; i++) {
        if (r[i] == 0) give(p, (p + 1) % num);
        else if (r[i] == 1) give(p, (p + num - 1) % num);
        else if (r[i] == 2) {
            chips[p]--;
            pot++;
            cout << "  " << names[p] << " puts a chip in the center." << endl;
        } else dots++;
    }
    if (dots == dice) cout << "  " << names[p] << " keeps every chip." << endl;
}

int main() {
    srand(time(nullptr));
    cout << "Welcome to Left-Center-Right!" << endl;
    do {
        cout << "How many players (3-6)? ";
        cin >> num;
        if (num < 3 || num > 6) cout << "Please enter a number from 3 to 6." << endl;
    } while (num < 3 || num > 6);
    cin.ignore(256, '\n');
    for (int i = 0; i < num; i++) {
        cout << "Name of player " << i + 1 << ": ";
        getline(cin, names[i]);
        chips[i] = 3;
    }
    cout << "Everyone starts with 3 chips." << endl;
    int round = 0;
    while (true) {
        cout << endl << "--- Round " << ++round << " ---" << endl;
        for (int p = 0; p < num; p++) {
            if (chips[p] > 0) doTurn(p);
            else cout << names[p] << " has no chips and is skipped." << endl;
            int alive = 0, last = 0;
            for (int i = 0; i < num; i++)
                if (chips[i] > 0) { alive++; last = i; }
            if (alive == 1) {
                cout << endl << names[last] << " is the only player with chips and wins the pot of " << pot << "!" << endl;
                return 0;
            }
        }
        cout << "Chips: " << names[0] << " " << chips[0];
        for (int i = 1; i < num; i++) cout << ", " << names[i] << " " << chips[i];
        cout << " | Center: " << pot << endl;
    }
}
