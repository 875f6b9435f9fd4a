#include <iostream>
#include <random>
#include <string>
using namespace std;
string spinReel() {
    static random_device rd;
    static default_random_engine eng(rd());
    uniform_int_distribution<int> d(1, 6);
    switch (d(eng)) {
        case 1: return "Bars"; case 2: return "Bells"; case 3: return "Cherries";
        case 4: return "Melons"; case 5: return "Oranges"; default: return "Plums";
    }
}
int getBet(int money) {
    string line;
    while (true) {
        cout << "Enter your bet: ";
        getline(cin, line);
        int b = stoi(line);
        if (b > 0 && b <= money) return b;
        cout << "Invalid bet.\n";
    }
}
int payout(string a, string b, string c, int bet) {
    cout << a << " | " << b << " | " << c << "\n";
    if (a == b && a == c) { cout << "Jackpot! You win $" << 3 * bet << ".\n"; return 3 * bet; }
    if (a == b || b == c || a == c) { cout << "Two match! You win $" << 2 * bet << ".\n"; return 2 * bet; }
    cout << "No match. You lose $" << bet << ".\n";
    return 0;
}
int main() {
    int money = 100, in = 0, out = 0;
    string ans;
    cout << "Welcome to the Slot Machine!\n";
    do {
        cout << "You have $" << money << ".\n";
        int bet = getBet(money);
        int won = payout(spinReel(), spinReel(), spinReel(), bet);
        money += won - bet; in += bet; out += won;
        if (money == 0) { cout << "You are broke!\n"; break; }
        cout << "Play again (y/n)? ";
        getline(cin, ans);
    } while (ans == "y");
    cout << "Total bet: $" << in << "\nTotal won: $" << out << "\nYou leave with $" << money << ".\n";
}
