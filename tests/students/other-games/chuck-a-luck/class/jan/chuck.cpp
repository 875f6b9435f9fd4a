#include <iostream>
#include <cstdlib>
#include <ctime>
using namespace std;
int ask(const char* prompt, const char* err, int hi) {
    int v;
    cout << prompt; cin >> v;
    while (v < 1 || v > hi) { cout << err << endl << prompt; cin >> v; }
    return v;
}
int main() {
    srand(time(0));
    int purse = 100; char again = 'y';
    cout << "Welcome to Chuck-a-Luck!" << endl;
    while (again == 'y') {
        cout << "You have $" << purse << "." << endl;
        int bet = ask("Your bet: ", "Invalid bet.", purse);
        int num = ask("Your number (1-6): ", "Invalid number.", 6);
        int m = 0;
        cout << "Dice:";
        for (int i = 0; i < 3; i++) { int d = rand() % 6 + 1; cout << " " << d; if (d == num) m++; }
        cout << endl << "Matches: " << m << endl;
        if (m == 0) { purse -= bet; cout << "You lose $" << bet << "." << endl; }
        else { int w = bet * (m == 3 ? 10 : m); purse += w; cout << "You win $" << w << "." << endl; }
        if (purse == 0) { cout << "You are broke!" << endl; break; }
        if (purse >= 200) { cout << "You are rich!" << endl; break; }
        cout << "Play again? (y/n) "; cin >> again;
    }
    cout << "You leave with $" << purse << "." << endl;
}
