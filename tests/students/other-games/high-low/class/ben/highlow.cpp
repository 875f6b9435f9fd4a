#include <iostream>
#include <random>
#include <string>
class Dealer {
    std::mt19937 gen{std::random_device{}()};
    std::uniform_int_distribution<int> dist{1, 13};
public:
    int draw() { return dist(gen); }
};
std::string ask() {
    std::string s;
    while (true) {
        std::cout << "Higher, lower or quit (h/l/q)? ";
        std::getline(std::cin, s);
        if (s == "h" || s == "l" || s == "q") return s;
        std::cout << "Please enter h, l or q.\n";
    }
}
int main() {
    Dealer d;
    std::cout << "Welcome to High-Low!\n";
    int points = 30, card = d.draw();
    while (true) {
        int next = d.draw();   // face down until the guess
        std::cout << "Points: " << points << "\nThe card is " << card << ".\n";
        std::string g = ask();
        if (g == "q") { std::cout << "Thanks for playing.\n"; break; }
        std::cout << "The next card is " << next << ".\n";
        if (next == card) std::cout << "Same card! No points change.\n";
        else if ((next > card) == (g == "h")) { points += 10; std::cout << "Correct! You gain 10 points.\n"; }
        else { points -= 10; std::cout << "Wrong! You lose 10 points.\n"; }
        card = next;
        if (points == 60) { std::cout << "You win!\n"; break; }
        if (points == 0) { std::cout << "You are out of points.\n"; break; }
    }
    std::cout << "Final score: " << points << "\n";
}
