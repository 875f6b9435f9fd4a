#include <iostream>
#include <random>
#include <string>
using namespace std;
int main() {
    mt19937 gen(random_device{}());
    uniform_int_distribution<> die(1, 6);
    int money = 100; string line;
    cout << "Welcome to Chuck-a-Luck!\n";
    while (true) {
        cout << "You have $" << money << ".\n";
        int bet, n;
        while (true) { cout << "Your bet: "; getline(cin, line); bet = stoi(line); if (bet >= 1 && bet <= money) break; cout << "Invalid bet.\n"; }
        while (true) { cout << "Your number (1-6): "; getline(cin, line); n = stoi(line); if (n >= 1 && n <= 6) break; cout << "Invalid number.\n"; }
        int a = die(gen), b = die(gen), c = die(gen);
        int m = (a == n) + (b == n) + (c == n);
        cout << "Dice: " << a << " " << b << " " << c << "\nMatches: " << m << "\n";
        if (m > 0) { int w = m == 3 ? 10 * bet : m * bet; money += w; cout << "You win $" << w << ".\n"; }
        else { money -= bet; cout << "You lose $" << bet << ".\n"; }
        if (money <= 0) { cout << "You are broke!\n"; break; }
        if (money > 200) { cout << "You are rich!\n"; break; }
        cout << "Play again? (y/n) "; getline(cin, line);
        if (line != "y") break;
    }
    cout << "You leave with $" << money << ".\n";
}
