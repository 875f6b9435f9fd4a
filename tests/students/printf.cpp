// A correct solution on C's stdio, which never flushes and gives no totals in its own messages.
// -DCOSTLY_OVERSHOOT plants a mistake that no single turn gives away: a refused pick costs two cherries.
#include <cstdio>
#include <cstring>
#include <ctime>
#include <random>

static void Ask(const char* prompt, char* answer) {
    printf("%s", prompt);
    if (!fgets(answer, 64, stdin)) answer[0] = 0;
    answer[strcspn(answer, "\n")] = 0;
}

int main() {
    std::default_random_engine engine(static_cast<unsigned>(time(nullptr)));
    std::uniform_int_distribution<int> spinner(1, 7);
    const char* computers[] = {"Alphie", "Bettie", "Deltie", "Gammie"};
    char names[4][64], answer[64];
    bool human[4];
    int basket[4] = {}, named = 0;

    puts("Welcome to Hi Ho! Cherry-O");
    for (int seat = 0; seat < 4; seat++) {
        printf("Is player %d a human or computer", seat + 1);
        Ask(" (H/C): ", answer);
        human[seat] = answer[0] == 'H';
        if (human[seat]) {
            Ask("Please enter your name: ", names[seat]);
            printf("Welcome %s.\n\n", names[seat]);
        } else {
            strcpy(names[seat], computers[named++]);
            printf("Player %d will be %s.\n\n", seat + 1, names[seat]);
        }
    }
    for (int round = 1;; round++) {
        printf("\nRound %d\n", round);
        for (int seat = 0; seat < 4; seat++) {
            printf("Player %d %s, %s\n", seat + 1, names[seat], human[seat] ? "it is your turn." : "A computer Player");
            if (human[seat]) Ask("Press ENTER to spin: ", answer);
            int spin = spinner(engine), &mine = basket[seat];
            if (spin == 7) {
                printf("\tYou spilled your basket.  You now have %d cherries.\n", mine = 0);
            } else if (spin <= 4 && mine + spin <= 10) {
                printf("\tYou picked %d cherries.  You now have %d cherries.\n", spin, mine += spin);
            } else {
                puts("\tBad luck.");
#ifndef COSTLY_OVERSHOOT
                if (spin > 4)
#endif
                    mine = mine < 2 ? 0 : mine - 2;
            }
            if (mine < 10) continue;
            if (human[seat]) printf("Hi Ho! Cherry-O, you win.\nYou won the game in %d rounds.\n", round);
            else printf("%s wins!\n", names[seat]);
            return 0;
        }
        for (int seat = 0; seat < 4; seat++) {
            printf("Player %d: %-10s %2d a %-9s", seat + 1, names[seat], basket[seat], human[seat] ? "human" : "computer");
            for (int cherry = 0; cherry < 10; cherry++) printf(cherry < basket[seat] ? " *" : " O");
            puts("");
        }
        Ask("Press ENTER to continue: ", answer);
    }
}
