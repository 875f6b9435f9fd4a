#include <iostream>
#include <string>
#include <cstdlib>
#include <ctime>
using namespace std;
struct Horse { int pos = 0; void move() { pos += 1 + rand() % 3; } };
int main() {
    srand(time(nullptr));
    string line;
    cout << "Welcome to the Horse Race!\n";
    do {
        int pick;
        while (true) {
            cout << "Pick a horse (1-3): "; getline(cin, line); pick = stoi(line);
            if (pick >= 1 && pick <= 3) break;
            cout << "There is no such horse.\n";
        }
        Horse h[3]; bool over = false; int r = 1;
        while (!over) {
            cout << "Round " << r++ << "\n";
            for (int i = 0; i < 3; i++) {
                h[i].move();
                cout << "Horse " << i + 1 << ": " << h[i].pos << "\n";
                if (h[i].pos >= 10) over = true;
            }
        }
        int w = 0, n = 0;
        for (int i = 1; i < 3; i++) if (h[i].pos >= h[w].pos) w = i;
        for (int i = 0; i < 3; i++) if (h[i].pos == h[w].pos) n++;
        if (n > 1) cout << "Photo finish!\n";
        cout << "Horse " << w + 1 << " wins!\n";
        if (w + 1 == pick) cout << "You won your bet!\n"; else cout << "You lost your bet.\n";
        cout << "Race again (y/n)? "; getline(cin, line);
    } while (line == "y");
    cout << "Goodbye!\n";
}
