#include <iostream>
#include <cstdlib>
#include <ctime>
using namespace std;
int main() {
    srand(time(0));
    cout << "Welcome to the Horse Race!" << endl;
    char again;
    do {
        int pick;
        cout << "Pick a horse (1-3): ";
        cin >> pick;
        while (pick < 1 || pick > 3) {
            cout << "There is no such horse." << endl << "Pick a horse (1-3): ";
            cin >> pick;
        }
        int h1 = 0, h2 = 0, h3 = 0, round = 0;
        while (h1 < 10 && h2 < 10 && h3 < 10) {
            round++;
            h1 += rand() % 3 + 1;
            h2 += rand() % 3 + 1;
            h3 += rand() % 3 + 1;
            cout << "Round " << round << endl;
            cout << "Horse 1: " << h1 << endl;
            cout << "Horse 2: " << h2 << endl;
            cout << "Horse 3: " << h3 << endl;
        }
        int winner = 1, best = h1;
        if (h2 > best) { winner = 2; best = h2; }
        if (h3 > best) { winner = 3; best = h3; }
        if ((h1 == best) + (h2 == best) + (h3 == best) > 1) cout << "Photo finish!" << endl;
        cout << "Horse " << winner << " wins!" << endl;
        if (winner == pick) cout << "You won your bet!" << endl;
        else cout << "You lost your bet." << endl;
        cout << "Race again (y/n)? ";
        cin >> again;
    } while (again == 'y');
    cout << "Goodbye!" << endl;
}
