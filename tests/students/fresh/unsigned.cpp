#include <cstdlib>
#include <ctime>
#include <iostream>
#include <memory>
#include <random>
#include <sstream>
#include <string>
#include <vector>
using namespace std;

struct Kid { string name; bool real; unsigned got; };
vector<Kid> kids;
string line() { string s; getline(cin, s); return s; }

void seat() {
    vector<string> bots{"Gammie", "Deltie", "Bettie", "Alphie"};
    cout << "Welcome to Hi Ho! Cherry-O\n";
    while (kids.size() < 4) {
        cout << "Is player " << kids.size() + 1 << " a human or computer (H/C): ";
        Kid kid{"", toupper(line()[0]) == 'H', 0};
        if (kid.real) { cout << "Please enter your name: "; kid.name = line(); cout << "Welcome " << kid.name << ".\n"; }
        else { kid.name = bots.back(); bots.pop_back(); cout << "Player " << kids.size() + 1 << " will be " << kid.name << ".\n"; }
        kids.push_back(kid);
    }
}

void announce(int k) {
    cout << "Player " << k + 1 << " " << kids[k].name << (kids[k].real ? ", it is your turn.\nPress ENTER to spin: " : ", A computer Player\n");
    if (kids[k].real) line();
}

void table() {
    for (int k = 0; k < 4; k++) {
        cout << "Player " << k + 1 << ": " << kids[k].name << " " << kids[k].got << " a " << (kids[k].real ? "human" : "computer");
        for (unsigned c = 0; c < 10; c++) cout << (c < kids[k].got ? " *" : " O");
        cout << "\n";
    }
    cout << "Press ENTER to continue: ";
    line();
}

void cheer(int rounds) { cout << "Hi Ho! Cherry-O, you win.\nYou won the game in " << rounds << " rounds.\n"; }

void move(Kid& kid, int face) {
    if (face >= 6) { kid.got = 0; cout << "You spilled your basket."; }
    else if (face >= 4) { kid.got -= 2; if (kid.got < 0) kid.got = 0; cout << "Shoo, " << (face == 4 ? "bird" : "dog") << "!"; }
    else if (kid.got + face < 10) { kid.got += face + 1; cout << "You picked " << face + 1 << " cherries."; }
    else cout << "No room for " << face + 1 << ".";
    cout << " You now have " << kid.got << " cherries.\n";
}

int main() {
    srand(time(0));
    seat();
    for (int round = 1;; round++, table()) {
        cout << "Round " << round << "\n";
        for (int k = 0; k < 4; k++) {
            announce(k);
            move(kids[k], rand() % 7);
            if (kids[k].got == 10) return cheer(round), 0;
        }
    }
}
