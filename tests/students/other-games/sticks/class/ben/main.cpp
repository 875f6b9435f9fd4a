#include <algorithm>
#include <iostream>
#include <random>
#include <string>
class Game {
    std::mt19937 gen{std::random_device{}()};
    int pile = 0;
    int ask(const std::string& prompt, int lo, int hi, const std::string& err) {
        while (true) {
            std::cout << prompt;
            std::string line;
            std::getline(std::cin, line);
            int n = std::stoi(line);
            if (n >= lo && n <= hi) return n;
            std::cout << err << "\n";
        }
    }
public:
    void play() {
        std::cout << "Welcome to the Game of Sticks!\n";
        pile = ask("How many sticks are on the table (10-100)? ", 10, 100, "Please enter a number between 10 and 100.");
        bool human = std::bernoulli_distribution(0.5)(gen);
        std::cout << (human ? "You go first.\n" : "The computer goes first.\n");
        for (;; human = !human) {
            std::cout << "\nThere " << (pile == 1 ? "is " : "are ") << pile << (pile == 1 ? " stick" : " sticks") << " on the table.\n";
            int most = std::min(3, pile);
            if (human) pile -= ask("How many sticks do you take (1-3)? ", 1, most, "You can't take that many.");
            else {
                int n = std::uniform_int_distribution<int>(1, most)(gen);
                std::cout << "The computer takes " << n << ".\n";
                pile -= n;
            }
            if (pile == 0) break;
        }
        std::cout << (human ? "You took the last stick. You lose!\n" : "The computer took the last stick. You win!\n");
    }
};
int main() { Game g; g.play(); }
