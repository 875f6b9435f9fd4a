#include <iostream>
#include <random>
#include <algorithm>
std::mt19937 rng(std::random_device{}());
struct Fighter {
    int hp, lo, hi;
    int roll() { return std::uniform_int_distribution<int>(lo, hi)(rng); }
    void hurt(int d) { hp = std::max(0, hp - d); }
};
Fighter hero{30, 4, 9}, monster{25, 3, 8};
int potions = 2;
void status() { std::cout << "Hero: " << hero.hp << " HP, Monster: " << monster.hp << " HP, Potions: " << potions << "\n"; }
int ask() {
    for (;;) {
        int c;
        std::cout << "Choose (1 = attack, 2 = potion): ";
        std::cin >> c;
        if (c == 1 || (c == 2 && potions > 0)) return c;
        std::cout << (c == 2 ? "No potions left!\n" : "Invalid choice.\n");
    }
}
int main() {
    std::bernoulli_distribution miss(0.2);
    std::cout << "A monster appears!\n";
    status();
    while (hero.hp > 0 && monster.hp > 0) {
        if (ask() == 2) {
            int g = std::min(10, 30 - hero.hp);
            hero.hp += g; --potions;
            std::cout << "You drink a potion and gain " << g << " HP.\n";
        } else if (miss(rng)) std::cout << "You miss!\n";
        else { int d = hero.roll(); monster.hurt(d); std::cout << "You hit the monster for " << d << " damage.\n"; }
        if (monster.hp > 0) { int d = monster.roll(); hero.hurt(d); std::cout << "The monster hits you for " << d << " damage.\n"; }
        status();
    }
    std::cout << (hero.hp > 0 ? "You defeated the monster!\n" : "You have been defeated.\n");
}
