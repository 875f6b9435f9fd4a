#include <cstdlib>
#include <ctime>
#include <iostream>
#include <memory>
#include <random>
#include <sstream>
#include <string>
#include <vector>
using namespace std;

struct Kid { string name; bool real; int got; };
vector<Kid> kids;
string line() { string s; getline(cin, s); return s; }

void seat() {
    vector<string> bots{"Gammie", "Deltie", "Bettie", "Alphie"};
    cout << "¡Bienvenidos al huerto!\n";
    while (kids.size() < 4) {
        cout << "¿El jugador " << kids.size() + 1 << " es persona o máquina? (H/C) ";
        Kid kid{"", toupper(line()[0]) == 'H', 0};
        if (kid.real) { cout << "¿Cómo te llamas? "; kid.name = line(); cout << "Hola, " << kid.name << ".\n"; }
        else { kid.name = bots.back(); bots.pop_back(); cout << "Jugador " << kids.size() + 1 << " será " << kid.name << ".\n"; }
        kids.push_back(kid);
    }
}

void announce(int k) {
    cout << "Jugador " << k + 1 << " " << kids[k].name << (kids[k].real ? ", te toca.\nPulsa INTRO para girar: " : " (máquina)\n");
    if (kids[k].real) line();
}

void table() {
    for (int k = 0; k < 4; k++) {
        cout << "Jugador " << k + 1 << ": " << kids[k].name << " " << kids[k].got << " " << (kids[k].real ? "persona" : "máquina");
        for (int c = 0; c < 10; c++) cout << (c < kids[k].got ? " *" : " O");
        cout << "\n";
    }
    cout << "Pulsa INTRO: ";
    line();
}

void cheer(int rounds) { cout << "¡Ganaste en " << rounds << " rondas!\n"; }

void move(Kid& kid, int face) {
    if (face >= 6) { kid.got = 0; cout << "¡Se cayó la cesta!"; }
    else if (face >= 4) { kid.got = max(kid.got - 2, 0); cout << "¡Fuera, " << (face == 4 ? "pájaro" : "perro") << "!"; }
    else if (kid.got + face < 10) { kid.got += face + 1; cout << "Coges " << face + 1 << " cerezas."; }
    else cout << "No caben " << face + 1 << ".";
    cout << " Tienes " << kid.got << " cerezas.\n";
}

int main() {
    srand(time(0));
    seat();
    for (int round = 1;; round++, table()) {
        cout << "Ronda " << round << "\n";
        for (int k = 0; k < 4; k++) {
            announce(k);
            move(kids[k], rand() % 7);
            if (kids[k].got == 10) return cheer(round), 0;
        }
    }
}
