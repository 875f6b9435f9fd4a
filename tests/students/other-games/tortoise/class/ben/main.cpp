#include <iostream>
#include <random>
using namespace std;
int main() {
    random_device rd; mt19937 gen(rd());
    uniform_int_distribution<int> pct(1, 100);
    int t = 1, h = 1, n = 0;
    cout << "BANG!!! AND THEY'RE OFF!!!\n";
    do {
        n++;
        int a = pct(gen);
        if (a <= 50) t += 3; else if (a <= 70) t -= 6; else t++;
        int b = pct(gen);
        if (b <= 20) {} else if (b <= 40) h += 9; else if (b <= 50) h -= 12; else if (b <= 80) h++; else h -= 2;
        if (t < 1) t = 1;
        if (h < 0) h = 1;
        if (t > 30) t = 30;
        if (h > 30) h = 30;
        cout << "Tick " << n << ": tortoise " << t << ", hare " << h << "\n";
        if (t == h) cout << "OUCH!!!\n";
    } while (t != 30 && h != 30);
    if (t > h) cout << "TORTOISE WINS!!! YAY!!!\n";
    else if (h > t) cout << "Hare wins. Yuch.\n";
    else cout << "It's a tie.\n";
    cout << "The race took " << n << " ticks.\n";
    return 0;
}
