#include <iostream>
#include <string>
#include <cstdlib>
#include <ctime>
using namespace std;
int main() {
    srand(time(0));
    string words[6] = {"Cherries", "Oranges", "Plums", "Bells", "Melons", "Bars"};
    int money = 100, totalBet = 0, totalWon = 0, bet;
    char again = 'y';
    cout << "Welcome to the Slot Machine!" << endl;
    while (again == 'y') {
        cout << "You have $" << money << "." << endl;
        cout << "Enter your bet: ";
        cin >> bet;
        while (bet < 1 || bet > money) { cout << "Invalid bet." << endl << "Enter your bet: "; cin >> bet; }
        money -= bet; totalBet += bet;
        int a = rand() % 6, b = rand() % 6, c = rand() % 6;
        cout << words[a] << " | " << words[b] << " | " << words[c] << endl;
        int won = 0;
        if (a == b && b == c) { won = bet * 3; cout << "Jackpot! You win $" << won << "." << endl; }
        else if (a == b || a == c || b == c) { won = bet * 2; cout << "Two match! You win $" << won << "." << endl; }
        else cout << "No match. You lose $" << bet << "." << endl;
        money += won; totalWon += won;
        if (money == 0) { cout << "You are broke!" << endl; break; }
        cout << "Play again (y/n)? ";
        cin >> again;
    }
    cout << "Total bet: $" << totalBet << "\nTotal won: $" << totalWon << "\nYou leave with $" << money << ".\n";
}
