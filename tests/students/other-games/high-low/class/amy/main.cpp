#include <iostream>
#include <cstdlib>
#include <ctime>
using namespace std;
int main() {
    srand(time(0));
    int points = 30;
    int card = rand() % 13 + 1;
    char guess;
    cout << "Welcome to High-Low!" << endl;
    while (points > 0 && points < 60) {
        cout << "Points: " << points << endl;
        cout << "The card is " << card << "." << endl;
        cout << "Higher, lower or quit (h/l/q)? ";
        cin >> guess;
        while (guess != 'h' && guess != 'l' && guess != 'q') {
            cout << "Please enter h, l or q." << endl;
            cout << "Higher, lower or quit (h/l/q)? ";
            cin >> guess;
        }
        if (guess == 'q') break;
        int next = rand() % 13 + 1;
        cout << "The next card is " << next << "." << endl;
        if (next == card) cout << "Same card! No points change." << endl;
        else if ((guess == 'h' && next > card) || (guess == 'l' && next < card)) {
            cout << "Correct! You gain 10 points." << endl; points += 10;
        } else { cout << "Wrong! You lose 10 points." << endl; points -= 10; }
        card = next;
    }
    if (points >= 60) cout << "You win!" << endl;
    else if (points <= 0) cout << "You are out of points." << endl;
    else cout << "Thanks for playing." << endl;
    cout << "Final score: " << points << endl;
}
