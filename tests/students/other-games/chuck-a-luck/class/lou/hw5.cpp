#include <cstdio>
#include <cstdlib>
#include <ctime>
int roll() { return 1 + (int)(6.0 * rand() / (RAND_MAX + 1.0)); }
int main() {
    srand(time(NULL));
    int cash = 100, bet, pick; char c;
    printf("Welcome to Chuck-a-Luck!\n");
    do {
        printf("You have $%d.\n", cash);
        printf("Your bet: "); scanf("%d", &bet);
        if (bet < 1 || bet > cash) { printf("Invalid bet.\nYour bet: "); scanf("%d", &bet); }
        printf("Your number (1-6): "); scanf("%d", &pick);
        while (pick < 1 || pick > 6) { printf("Invalid number.\nYour number (1-6): "); scanf("%d", &pick); }
        int d[3], m = 0;
        for (int i = 0; i < 3; i++) { d[i] = roll(); if (d[i] == pick) m++; }
        printf("Dice: %d %d %d\nMatches: %d\n", d[0], d[1], d[2], m);
        int pay[] = {-1, 1, 2, 10};
        cash += pay[m] * bet;
        if (m) printf("You win $%d.\n", pay[m] * bet); else printf("You lose $%d.\n", bet);
        c = 'n';
        if (cash <= 0) printf("You are broke!\n");
        else if (cash >= 200) printf("You are rich!\n");
        else { printf("Play again? (y/n) "); scanf(" %c", &c); }
    } while (c == 'y');
    printf("You leave with $%d.\n", cash);
}
