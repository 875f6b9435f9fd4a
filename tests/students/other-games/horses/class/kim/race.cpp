#include <algorithm>
#include <iostream>
#include <random>
#include <vector>
using namespace std;
int step() {
    static random_device rd;
    static default_random_engine e(rd());
    return uniform_int_distribution<int>(1, 3)(e);
}
int pickHorse() {
    while (true) {
        int p; cout << "Pick a horse (1-3): "; cin >> p;
        if (p >= 1 && p <= 3) return p;
        cout << "There is no such horse.\n";
    }
}
int race() {
    vector<int> pos(3, 0);
    for (int r = 1; *max_element(pos.begin(), pos.end()) < 10; r++) {
        cout << "Round " << r << "\n";
        for (int i = 0; i < 3; i++) { pos[i] += step(); cout << "Horse " << i + 1 << ": " << pos[i] << "\n"; }
    }
    auto it = max_element(pos.begin(), pos.end());
    if (count(pos.begin(), pos.end(), *it) > 1) cout << "Photo finish!\n";
    return it - pos.begin() + 1;
}
int main() {
    cout << "Welcome to the Horse Race!\n";
    string a = "y";
    while (a == "y") {
        int p = pickHorse();
        int w = race();
        cout << "Horse " << w << " wins!\n" << (w == p ? "You won your bet!\n" : "You lost your bet.\n");
        cout << "Race again (y/n)? "; cin >> a;
    }
    cout << "Goodbye!\n";
}
