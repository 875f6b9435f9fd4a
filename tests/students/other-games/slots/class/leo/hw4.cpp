#include <iostream>
#include <vector>
#include <string>
#include <cstdlib>
#include <ctime>
struct Machine {
    std::vector<std::string> names{"Cherries", "Oranges", "Plums", "Bells", "Melons", "Bars"};
    int r[3];
    void spin() {
        for (int i = 0; i < 3; i++) {
            r[i] = std::rand() % names.size();
            std::cout << names[r[i]] << (i < 2 ? " | " : "\n");
        }
    }
    int times() {
        if (r[0] == r[1] && r[1] == r[2]) return 3;
        if (r[0] == r[1] || r[1] == r[2]) return 2;
        return 0;
    }
};
int main() {
    std::srand(std::time(nullptr));
    Machine m;
    int cash = 100, bets = 0, wins = 0;
    std::cout << "Welcome to the Slot Machine!\n";
    while (true) {
        std::cout << "You have $" << cash << ".\n";
        int bet;
        while (std::cout << "Enter your bet: ", std::cin >> bet, bet < 1 || bet > cash) std::cout << "Invalid bet.\n";
        m.spin();
        int t = m.times();
        if (t == 3) std::cout << "Jackpot! You win $" << t * bet << ".\n";
        else if (t == 2) std::cout << "Two match! You win $" << t * bet << ".\n";
        else std::cout << "No match. You lose $" << bet << ".\n";
        cash += (t - 1) * bet; bets += bet; wins += t * bet;
        if (cash <= 0) { std::cout << "You are broke!\n"; break; }
        std::string s;
        std::cout << "Play again (y/n)? ";
        std::cin >> s;
        if (s == "n") break;
    }
    std::cout << "Total bet: $" << bets << "\nTotal won: $" << wins << "\nYou leave with $" << cash << ".\n";
}
