#include <chrono>
#include <iostream>
#include <random>
#include <string>
#include <thread>
using namespace std;

enum SpinT { BIRD, DOG, SPILL, ONE, TWO, THREE, FOUR };
struct PlayerT {
    string name;
    bool human = false;
    int basket = 0;
};

void Spin(PlayerT &p) {
    static mt19937 gen{random_device{}()};
    SpinT s = static_cast<SpinT>(gen() % 7);
    if (s == SPILL) {
        p.basket = 0;
        cout << "You spilled your basket.";
    } else if (s == BIRD || s == DOG) {
        int lost = p.basket < 2 ? p.basket : 2;
        p.basket -= lost;
        cout << (s == BIRD ? "A bird" : "A dog") << " took " << lost << " cherries.";
    } else {
        int n = s - SPILL;
        if (p.basket + n > 10) {
            cout << "You spun " << n << " but need exactly " << 10 - p.basket << ".";
        } else {
            p.basket += n;
            cout << "You picked " << n << " cherries.";
        }
    }
    cout << " You now have " << p.basket << " cherries." << endl;
}

int main() {
    const string BOTS[] = {"Alphie", "Bettie", "Deltie", "Gammie"};
    PlayerT players[4];
    string line;
    int bots = 0;
    cout << "Welcome to Hi Ho! Cherry-O" << endl;
    for (int i = 0; i < 4; i++) {
        cout << "Is player " << i + 1 << " a human or computer (H/C): ";
        getline(cin, line);
        players[i].human = line == "H" || line == "h";
        if (players[i].human) {
            cout << "Please enter your name: ";
            getline(cin, players[i].name);
            cout << "Welcome " << players[i].name << "." << endl;
        } else {
            players[i].name = BOTS[bots++];
            cout << "Player " << i + 1 << " will be " << players[i].name << "." << endl;
        }
    }
    for (int round = 1;; round++) {
        cout << "Round " << round << endl;
        for (int i = 0; i < 4; i++) {
            cout << "Player " << i + 1 << " " << players[i].name;
            if (players[i].human) {
                cout << ", it is your turn.\nPress ENTER to spin: ";
                getline(cin, line);
            } else {
                cout << ", A computer Player" << endl;
                this_thread::sleep_for(chrono::milliseconds(100));
            }
            Spin(players[i]);
            if (players[i].basket == 10) {
                cout << "Hi Ho! Cherry-O, you win.\nYou won the game in " << round << " rounds." << endl;
                return 0;
            }
        }
        for (int i = 0; i < 4; i++) {
            cout << "Player " << i + 1 << ": " << players[i].name << " " << players[i].basket
                 << (players[i].human ? " a human" : " a computer");
            for (int c = 0; c < 10; c++) cout << (c < players[i].basket ? " *" : " O");
            cout << endl;
        }
        cout << "Press ENTER to continue: ";
        getline(cin, line);
    }
}
