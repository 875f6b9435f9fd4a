#include <iostream>
#include <cstdlib>
#include <ctime>
using namespace std;
const int FINISH = 30;
void moveTortoise(int *p) {
    int i = rand() % 10 + 1;
    if (i <= 5) *p += 3; else if (i <= 7) *p -= 6; else *p += 1;
    if (*p < 1) *p = 1;
    if (*p > FINISH) *p = FINISH;
}
void moveHare(int *p) {
    switch (rand() % 10 + 1) {
    case 1: case 2: break;
    case 3: case 4: *p += 9; break;
    case 5: *p -= 12; break;
    case 6: case 7: case 8: *p += 1; break;
    default: *p -= 2;
    }
    if (*p < 1) *p = 1;
    if (*p > FINISH) *p = FINISH;
}
int main() {
    srand(time(0));
    int t = 1, h = 1, tick = 0;
    cout << "BANG!!! AND THEY'RE OFF!!!" << endl;
    while (t < FINISH && h < FINISH) {
        moveTortoise(&t); moveHare(&h); tick++;
        cout << "Tick " << tick << ": tortoise " << t << ", hare " << h << endl;
        if (t == h) cout << "OUCH!!!" << endl;
    }
    if (t == h) cout << "It's a tie.\n";
    else if (t == FINISH) cout << "TORTOISE WINS!!! YAY!!!\n";
    else cout << "Hare wins. Yuch.\n";
    cout << "The race took " << tick << " ticks.\n";
}
