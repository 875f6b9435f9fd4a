#include <iostream>
#include <string>
#include <cstdlib>
#include <ctime>
using namespace std;
int main() {
    srand(time(0));
    int you = 0, cpu = 0, round = 1;
    cout << "Welcome to Rock, Paper, Scissors!" << endl;
    while (you < 3 && cpu < 3) {
        cout << "Round " << round << endl;
        string move, comp;
        cout << "Your move: ";
        cin >> move;
        while (move != "rock" && move != "paper" && move != "scissors") {
            cout << "Invalid move." << endl << "Your move: ";
            cin >> move;
        }
        int r = rand() % 3 + 1;
        if (r == 1) comp = "rock"; else if (r == 2) comp = "paper"; else comp = "scissors";
        cout << "Computer chose " << comp << "." << endl;
        if (move == comp) { cout << "It's a tie!" << endl; continue; }
        if ((move == "rock" && comp == "scissors") || (move == "paper" && comp == "rock") || (move == "scissors" && comp == "paper")) {
            cout << "You win the round!" << endl; you++;
        } else { cout << "Computer wins the round!" << endl; cpu++; }
        cout << "Score: You " << you << ", Computer " << cpu << endl;
        round++;
    }
    if (you == 3) cout << "You win the match!" << endl; else cout << "Computer wins the match!" << endl;
}
