// What the generators of students share. `PROGRAM STYLE BUG` picks its habits and wordings from the
// number STYLE, and plants mistake number BUG, where 0 is none.
//
// A habit changes what is printed or how the spin is drawn, and never a rule.
#include <cstdlib>
#include <iostream>
#include <random>
#include <string>
#include <vector>
using namespace std;

// With -DOWN_ENGINE, and built apart from `grade`, its numbers come from an engine that cannot be steered.
#ifdef OWN_ENGINE
mt19937 own_engine;
#define srand(start) own_engine.seed(start)
#define srand48(start) own_engine.seed(start)
#define rand() int(own_engine() / 2)
#define drand48() (rand() / (RAND_MAX + 1.0))
#endif

struct Player {
    string name;
    bool human;
    int seat;
    int basket;
};
const int CHERRIES = 10;
const int SEATS = 4;
unsigned long style;

// This student's choice among `count`, for the question numbered `question`.
int Habit(int question, int count) {
    unsigned long mixed = (style * 100 + question) * 0x9e3779b97f4a7c15;
    mixed = (mixed ^ mixed >> 32) * 0xbf58476d1ce4e5b9;
    return (mixed >> 33) % count;
}

// Whether this student is the one in `count` who has a habit.
bool Has(int question, int count) { return Habit(question, count) == 0; }

// One of these wordings. A third of all students take the first, which is the handout's if it has one.
string Words(int question, vector<string> wordings) {
    return Has(question + 50, 3) ? wordings[0] : wordings[Habit(question, wordings.size())];
}

// Fills in @ for the name, # for the seat, % for `number`, $ for the basket and ^ for the tree.
void Say(string words, const Player& player, int number = 0) {
    for (char c : words) {
        if (c == '@') cout << player.name;
        else if (c == '#') cout << player.seat + 1;
        else if (c == '%') cout << number;
        else if (c == '$') cout << player.basket;
        else if (c == '^') cout << CHERRIES - player.basket;
        else cout << c;
    }
}

string Read() {
    string line;
    if (!getline(cin, line)) exit(0);
    return line;
}
