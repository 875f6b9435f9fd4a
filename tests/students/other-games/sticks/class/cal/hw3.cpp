#include <cstdio>
#include <cstdlib>
#include <ctime>
int humanMove(int left) {
    int n;
    while (1) {
        printf("How many sticks do you take (1-3)? ");
        scanf("%d", &n);
        if (n >= 1 && n <= 3 && n <= left) return n;
        printf("You can't take that many.\n");
    }
}
int computerMove(int left) {
    int n = rand() % 3 + 1;
    printf("The computer takes %d.\n", n);
    return n;
}
int main() {
    srand(time(NULL));
    int left;
    printf("Welcome to the Game of Sticks!\n");
    while (1) {
        printf("How many sticks are on the table (10-100)? ");
        scanf("%d", &left);
        if (left >= 10 && left <= 100) break;
        printf("Please enter a number between 10 and 100.\n");
    }
    int who = rand() % 2 + 1;
    if (who == 2) printf("You go first.\n"); else printf("The computer goes first.\n");
    while (1) {
        if (left == 1) printf("\nThere is 1 stick on the table.\n");
        else printf("\nThere are %d sticks on the table.\n", left);
        if (who == 2) left -= humanMove(left); else left -= computerMove(left);
        if (left <= 0) break;
        who = 3 - who;
    }
    if (who == 2) printf("You took the last stick. You lose!\n");
    else printf("The computer took the last stick. You win!\n");
}
