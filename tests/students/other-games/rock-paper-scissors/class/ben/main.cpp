#include <iostream>
#include <random>
#include <string>
const std::string NAMES[] = {"rock", "paper", "scissors"};
int computerMove() {
    static std::random_device rd;
    static std::mt19937 gen(rd());
    std::uniform_int_distribution<int> d(0, 2);
    return d(gen);
}
int playerMove() {
    std::string line;
    while (true) {
        std::cout << "Your move: ";
        std::getline(std::cin, line);
        for (int i = 0; i < 3; i++) if (line == NAMES[i]) return i;
        std::cout << "Invalid move.\n";
    }
}
int main() {
    int p = 0, c = 0;
    std::cout << "Welcome to Rock, Paper, Scissors!\n";
    do {
        int comp = computerMove(); // pick first so that it cannot cheat
        std::cout << "Round " << p + c + 1 << "\n";
        int me = playerMove();
        std::cout << "Computer chose " << NAMES[comp] << ".\n";
        int diff = (me - comp + 3) % 3;
        if (diff == 0) std::cout << "It's a tie!\n";
        else {
            if (diff == 1) { p++; std::cout << "You win the round!\n"; }
            else { c++; std::cout << "Computer wins the round!\n"; }
            std::cout << "Score: You " << p << ", Computer " << c << "\n";
        }
    } while (p < 3 && c < 3);
    std::cout << (p == 3 ? "You win the match!\n" : "Computer wins the match!\n");
}
