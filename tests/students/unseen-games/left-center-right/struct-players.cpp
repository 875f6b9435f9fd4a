#include <algorithm>
#include <chrono>
#include <iostream>
#include <random>
#include <string>
#include <vector>
using namespace std;

struct Player {
    string name;
    int chips = 3;
};

int main() {
    default_random_engine engine(chrono::system_clock::now().time_since_epoch().count());
    uniform_int_distribution<int> side(0, 5);
    const string FACES = "...RCL";
    string line;
    int n, center = 0;
    cout << "Welcome to Left-Center-Right!\n";
    while (true) {
        cout << "How many players (3-6)? ";
        if (!getline(cin, line)) return 0;
        n = atoi(line.c_str());
        if (n >= 3 && n <= 6) break;
        cout << "Please enter a number from 3 to 6.\n";
    }
    vector<Player> table(n);
    for (int i = 0; i < n; i++) {
        cout << "Name of player " << i + 1 << ": ";
        getline(cin, table[i].name);
    }
    cout << "Everyone starts with 3 chips.\n";
    auto hasChips = [](const Player &q) { return q.chips > 0; };
    for (int round = 1;; round++) {
        cout << "\n--- Round " << round << " ---\n";
        for (int i = 0; i < n; i++) {
            Player &p = table[i];
            if (p.chips == 0) {
                cout << p.name << " has no chips and is skipped.\n";
                continue;
            }
            int dice = min(p.chips, 3), before = p.chips;
            cout << p.name << ", press ENTER to roll " << dice << (dice == 1 ? " die." : " dice.");
            getline(cin, line);
            string rolls;
            for (int d = 0; d < dice; d++) rolls += FACES[side(engine)];
            cout << p.name << " rolls:";
            for (char c : rolls) cout << ' ' << c;
            cout << '\n';
            for (char c : rolls) {
                if (c == '.') continue;
                p.chips--;
                if (c == 'C') {
                    center++;
                    cout << "  " << p.name << " puts a chip in the center.\n";
                } else {
                    Player &to = table[(i + (c == 'L' ? 1 : n - 1)) % n];
                    to.chips++;
                    cout << "  " << p.name << " passes a chip to " << to.name << ".\n";
                }
            }
            if (p.chips == before) cout << "  " << p.name << " keeps every chip.\n";
            if (count_if(table.begin(), table.end(), hasChips) == 1) {
                cout << '\n' << find_if(table.begin(), table.end(), hasChips)->name
                     << " is the only player with chips and wins the pot of " << center << "!\n";
                return 0;
            }
        }
        cout << "Chips: ";
        for (int i = 0; i < n; i++) cout << (i ? ", " : "") << table[i].name << ' ' << table[i].chips;
        cout << " | Center: " << center << '\n';
    }
}
