// A correct solution in several files, which reads with `cin >>` and pauses with `cin.get()`.
// -DSKIPS_PAUSE leaves out the `cin.ignore()` that this needs.
#include <algorithm>
#include <iostream>
#include <vector>

#include "spinner.h"

using namespace std;

struct Player {
    string name;
    bool human;
    int basket;
};

static void Play(Player& player) {
    Face face = Spin();
    int count = static_cast<int>(face) + 1;
    if (face == Face::BUCKET) {
        player.basket = 0;
        cout << "You spilled your basket. You now have 0 cherries.\n";
    } else if (face == Face::BIRD or face == Face::DOG) {
        player.basket = max(0, player.basket - 2);
        cout << player.name << " spun the " << (face == Face::BIRD ? "bird" : "dog") << "!\nIt takes 2 cherries.\n"
             << player.name << " has " << player.basket << " in the basket and " << 10 - player.basket << " on the tree.\n";
    } else if (player.basket + count > 10) {
        cout << "You spun a " << count << ", but you only have " << 10 - player.basket << " on your tree.\n";
    } else {
        player.basket += count;
        cout << "You picked " << count << " cherries. You now have " << player.basket << " cherries.\n";
    }
}

int main() {
    vector<string> computers = {"Gammie", "Deltie", "Bettie", "Alphie"};
    vector<Player> players;
    cout << "Welcome to Hi Ho! Cherry-O\n";
    while (players.size() < 4) {
        char kind = 0;
        string name;
        cout << "Is player " << players.size() + 1 << " a human or computer (H/C): ";
        cin >> kind;
        if (kind == 'H') {
            cout << "Please enter your name: ";
            cin >> name;
            cout << "Welcome " << name << ".\n";
        } else {
            name = computers.back();
            computers.pop_back();
            cout << "Player " << players.size() + 1 << " will be " << name << ".\n";
        }
        players.push_back({name, kind == 'H', 0});
    }
#ifndef SKIPS_PAUSE
    cin.ignore();
#endif
    for (int round = 1;; round++) {
        cout << "Round " << round << "\n";
        int seat = 0;
        for (Player& player : players) {
            cout << "Player " << ++seat << " " << player.name;
            cout << (player.human ? ", it is your turn.\nPress ENTER to spin: " : ", A computer Player\n");
            if (player.human) cin.get();
            Play(player);
            if (player.basket < 10) continue;
            cout << "Hi Ho! Cherry-O, you win.\nYou won the game in " << round << " rounds.\n";
            return 0;
        }
        seat = 0;
        for (const Player& player : players) {
            cout << "Player " << ++seat << ": " << player.name << " " << player.basket << (player.human ? " a human" : " a computer");
            for (int cherry = 0; cherry < 10; cherry++) cout << (cherry < player.basket ? " *" : " O");
            cout << "\n";
        }
        cout << "Press ENTER to continue: ";
        cin.get();
    }
}
