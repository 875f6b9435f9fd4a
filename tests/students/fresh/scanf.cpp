#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#define EAT while (getchar() != '\n')

int main(void) {
    const char *cpu[] = {"Alphie", "Bettie", "Deltie", "Gammie"};
    char who[4][40], kind[4];
    int tree[4] = {10, 10, 10, 10}, used = 0, i, r = 0;
    srandom(time(NULL));
    puts("Welcome to Hi Ho! Cherry-O");
    for (i = 0; i < 4; i++) {
        printf("Is player %d a human or computer (H/C): ", i + 1);
        if (scanf(" %c", kind + i) < 1) return 1;
        if (kind[i] == 'H') {
            printf("Please enter your name: ");
            if (scanf("%39s", who[i]) < 1) return 1;
            printf("Welcome %s.\n", who[i]);
        } else printf("Player %d will be %s.\n", i + 1, strcpy(who[i], cpu[used++]));
    }
    EAT;
again:
    printf("Round %d\n", ++r);
    for (i = 0; i < 4; i++) {
        if (kind[i] == 'H') { printf("Player %d %s, it is your turn.\nPress ENTER to spin: ", i + 1, who[i]); EAT; }
        else printf("Player %d %s, A computer Player\n", i + 1, who[i]);
        int s = random() % 7 - 2;
        if (s == 0) tree[i] = 10, printf("You spilled your basket.");
        else if (s < 0) tree[i] = tree[i] > 8 ? 10 : tree[i] + 2, printf("Pesky %s.", s == -1 ? "dog" : "bird");
        else if (s > tree[i]) printf("Only %d up there.", tree[i]);
        else tree[i] -= s, printf("You picked %d cherries.", s);
        printf(" You now have %d cherries.\n", 10 - tree[i]);
        if (!tree[i]) return printf("Hi Ho! Cherry-O, you win.\nYou won the game in %d rounds.\n", r) < 0;
    }
    for (i = 0; i < 4; i++)
        printf("Player %d: %-8s %2d a %-8s %.*s%.*s\n", i + 1, who[i], 10 - tree[i], kind[i] == 'H' ? "human" : "computer",
               20 - 2 * tree[i], "* * * * * * * * * * ", 2 * tree[i], "O O O O O O O O O O ");
    printf("Press ENTER to continue: ");
    EAT;
    goto again;
}
