#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

void skipLine() {
    int c;
    while ((c = getchar()) != '\n' && c != EOF) {}
}

int main() {
    int board[31], pos[4] = {0}, n = 0;
    char answer[80] = "";
    for (int i = 0; i <= 30; i++) board[i] = i;
    board[3] = 22; board[5] = 8; board[11] = 26; board[20] = 29;
    board[17] = 4; board[19] = 7; board[21] = 9; board[27] = 1;
    srand((unsigned)time(NULL));

    printf("Chutes and Ladders\nReady to play? (y/n) ");
    fgets(answer, sizeof answer, stdin);
    if (strcmp(answer, "y\n") != 0) {
        printf("Maybe next time.\n");
        return 0;
    }
    for (;;) {
        printf("How many players? ");
        if (scanf("%d", &n) == EOF) return 1;
        skipLine();
        if (n >= 2 && n <= 4) break;
        printf("Sorry, 2 to 4 can play.\n");
    }
    for (int turn = 1;; turn++) {
        int p = (turn - 1) % n;
        printf("\nTurn %d: Player %d is on square %d. Press ENTER to spin.", turn, p + 1, pos[p]);
        skipLine();
        int spin = 1 + (int)(6.0 * rand() / (RAND_MAX + 1.0));
        if (pos[p] + spin > 30) {
            printf("You spun a %d, which is too far. Stay on %d.\n", spin, pos[p]);
            continue;
        }
        int to = pos[p] + spin;
        printf("You spun a %d and move to %d.\n", spin, to);
        if (board[to] > to) printf("A ladder! Climb to %d.\n", board[to]);
        if (board[to] < to) printf("A chute! Slide to %d.\n", board[to]);
        pos[p] = board[to];
        if (pos[p] == 30) {
            printf("\nPlayer %d wins after %d turns!\n", p + 1, turn);
            return 0;
        }
    }
}
