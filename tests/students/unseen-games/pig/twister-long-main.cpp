#include <iostream>
#include <random>
#include <string>

int main()
{
    std::random_device rd;
    std::mt19937 gen(rd());
    std::uniform_int_distribution<int> die(1, 6);
    std::string name, answer = "y";
    std::cout << "Welcome to Pig!\n";
    std::cout << "The first player to reach 100 points wins.\n";
    std::cout << "What is your name? ";
    std::getline(std::cin, name);
    while (answer == "y")
    {
        int player = 0, computer = 0;
        while (true)
        {
            std::cout << "\n" << name << "'s turn.\n";
            int sum = 0, roll;
            while ((roll = die(gen)) != 1)
            {
                sum += roll;
                std::cout << "You rolled a " << roll << ". Turn total: " << sum << "\n";
                while (true)
                {
                    std::cout << "Roll again or hold (r/h)? ";
                    if (!(std::cin >> answer)) return 0;
                    if (answer == "r" || answer == "h") break;
                    std::cout << "Please enter r or h.\n";
                }
                if (answer == "h") break;
            }
            if (roll == 1) std::cout << "You rolled a 1. Pig! No points this turn.\n";
            else
            {
                player += sum;
                std::cout << "You hold and bank " << sum << " points.\n";
            }
            std::cout << "Score: " << name << " " << player << ", Computer " << computer << "\n";
            if (player >= 100) break;

            std::cout << "\nComputer's turn.\n";
            sum = 0;
            while (sum <= 20 && (roll = die(gen)) != 1)
            {
                sum += roll;
                std::cout << "Computer rolled a " << roll << ". Turn total: " << sum << "\n";
            }
            if (roll == 1) std::cout << "Computer rolled a 1. Pig! No points this turn.\n";
            else
            {
                computer += sum;
                std::cout << "Computer holds and banks " << sum << " points.\n";
            }
            std::cout << "Score: " << name << " " << player << ", Computer " << computer << "\n";
            if (computer >= 100) break;
        }
        if (player > computer) std::cout << "\n" << name << " wins, " << player << " to " << computer << "!\n";
        else std::cout << "\nComputer wins, " << computer << " to " << player << "!\n";
        std::cout << "Play again (y/n)? ";
        std::cin >> answer;
    }
    std::cout << "Thanks for playing!\n";
}
