#include <cstdio>
#include <cstdlib>
#include <ctime>
#include <algorithm>
struct Animal {
    int pos; int table[10];
    void step() { pos = std::min(30, std::max(1, pos + table[rand() % 10])); }
};
int main() {
    srand((unsigned)time(NULL));
    Animal t = {1, {3,3,3,3,3,-6,-6,1,1,1}};
    Animal h = {1, {0,0,9,9,-12,1,1,1,-2,-2}};
    printf("BANG!!! AND THEY'RE OFF!!!\n");
    int k = 0;
    while (true) {
        t.step(); h.step();
        printf("Tick %d: tortoise %d, hare %d\n", ++k, t.pos, h.pos);
        if (t.pos == h.pos) printf("OUCH!!!\n");
        if (t.pos == 30) { printf("TORTOISE WINS!!! YAY!!!\n"); break; }
        if (h.pos == 30) { printf("Hare wins. Yuch.\n"); break; }
    }
    printf("The race took %d ticks.\n", k);
}
