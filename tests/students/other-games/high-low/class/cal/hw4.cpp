#include <stdio.h>
#include <stdlib.h>
#include <time.h>
int drawCard() { return rand() % 12 + 1; }
char getGuess() {
    char c;
    do {
        printf("Higher, lower or quit (h/l/q)? ");
        scanf(" %c", &c);
        if (c != 'h' && c != 'l' && c != 'q') printf("Please enter h, l or q.\n");
    } while (c != 'h' && c != 'l' && c != 'q');
    return c;
}
int main() {
    srand(time(NULL));
    printf("Welcome to High-Low!\n");
    int pts = 30, cur = drawCard();
    bool playing = true;
    while (playing) {
        printf("Points: %d\nThe card is %d.\n", pts, cur);
        char g = getGuess();
        if (g == 'q') { printf("Thanks for playing.\n"); playing = false; }
        else {
            int n = drawCard();
            printf("The next card is %d.\n", n);
            if (n == cur) printf("Same card! No points change.\n");
            else if ((g == 'h' && n > cur) || (g == 'l' && n < cur)) { pts += 10; printf("Correct! You gain 10 points.\n"); }
            else { pts -= 10; printf("Wrong! You lose 10 points.\n"); }
            cur = n;
            if (pts >= 60) { printf("You win!\n"); playing = false; }
            if (pts <= 0) { printf("You are out of points.\n"); playing = false; }
        }
    }
    printf("Final score: %d\n", pts);
    return 0;
}
