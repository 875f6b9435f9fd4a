// A solution to the assignment as a student would hand it in. Correct as it stands.
// -DBUG=<name> plants one mistake, and -DHABIT=<name> one way of writing that breaks no rule (see README.md).
#include <termios.h>
#include <unistd.h>

#include <cstdlib>
#include <ctime>
#include <iostream>
#include <random>
#include <string>

using namespace std;

enum Bug {
    NONE,
    OVERSHOOT_WINS,
    NEGATIVE_BASKET,
    FINISHES_ROUND,
    ROUND_COUNT_SHORT,
    NAMES_BY_SEAT,
    FOUR_FALLS_THROUGH,
    CANNOT_WIN,
    SEAT_THREE_KEEPS_NINE,
    ZEROS_FOR_TREE,
    NO_ROUND_HEADING,
    NEVER_SPILLS,
    RESEEDS_EVERY_SPIN,
    CRASHES,
    CRASHES_ON_HAZARD,
    CRASHES_ON_SPILL,
    FLOODS,
    HANGS
};
#ifndef BUG
#define BUG CRASHES_ON_SPILL
#endif
const Bug bug = BUG;

enum Habit {
    PLAIN,
    TREE_IN_REFUSAL,
    ERASED_ANIMATION,
    RAW_TERMINAL,
    ENTER_TWICE,
    RANDOM_WORDING,
    SCALES_RAND,
    SPINS_IN_HUNDREDS,
    STANDARD_ENGINE,
    OWN_GENERATOR,
    ENTER_H_OR_C,
    YES_OR_NO,
    KINDS_FIRST,
    LONGER_NAME_PROMPT,
    GETLINE_AFTER_CIN,
    START_PAUSE,
    THIRD_PERSON,
    SYSTEM_PAUSE
};
#ifndef HABIT
#define HABIT PLAIN
#endif
const Habit habit = HABIT;

const int SEATS = 4;
const int CHERRIES = 10;
const string COMPUTER_NAMES[SEATS] = {"Alphie", "Bettie", "Deltie", "Gammie"};

struct Player {
    string name;
    bool human = false;
    int basket = 0;
};

string Ask(const string& prompt) {
    string answer;
    cout << prompt;
    getline(cin, answer);
    return answer;
}

void Pause(const string& prompt) {
    if (habit == SYSTEM_PAUSE) {
        cout << prompt << flush;
        if (system("pause") != 0) return;
    }
    Ask(prompt);
    if (habit == ENTER_TWICE) Ask("");
}

bool AskIsHuman(int seat) {
    const string player = "Is player " + to_string(seat);
    if (habit == YES_OR_NO) return Ask(player + " a human? (y/n): ") == "y";
    string kind;
    if (habit == GETLINE_AFTER_CIN) {
        cout << player << " a human or computer (H/C): ";
        cin >> kind;
    } else {
        kind = Ask(player + (habit == ENTER_H_OR_C ? " a human or computer? Enter H or C: " : " a human or computer (H/C): "));
    }
    return kind == "H" or kind == "h";
}

void SeatPlayers(Player players[]) {
    for (int i = 0; i < SEATS and habit == KINDS_FIRST; i++) players[i].human = AskIsHuman(i + 1);
    int computers = 0;
    for (int i = 0; i < SEATS; i++) {
        if (habit != KINDS_FIRST) players[i].human = AskIsHuman(i + 1);
        if (players[i].human) {
            players[i].name = Ask(habit == LONGER_NAME_PROMPT ? "Please enter your name, player: " : "Please enter your name: ");
            cout << "Welcome " << players[i].name << "." << endl;
        } else {
            players[i].name = COMPUTER_NAMES[bug == NAMES_BY_SEAT ? i : computers++];
            cout << "Player " << i + 1 << " will be " << players[i].name << "." << endl;
        }
    }
}

int Below(int count) {
    static mt19937 engine{random_device{}()};
    static auto state = static_cast<unsigned long long>(time(nullptr));
    switch (habit) {
        case SCALES_RAND: return static_cast<int>(rand() / (RAND_MAX + 1.0) * count);
        case STANDARD_ENGINE: return uniform_int_distribution<int>(0, count - 1)(engine);
        case OWN_GENERATOR:
            state = state * 6364136223846793005ULL + 1442695040888963407ULL;
            return static_cast<int>(((state ^ (state >> 29)) * 0x9E3779B97F4A7C15ULL) >> 33) % count;
        default: return rand() % count;
    }
}

int Spin() {
    if (habit == ERASED_ANIMATION) {
        for (char arrow : string("|/-\\")) cout << "\rSpinning " << arrow << flush;
        cout << "\r\033[K";
    }
    if (bug == RESEEDS_EVERY_SPIN) srand(static_cast<unsigned>(time(nullptr)));
    if (habit == SPINS_IN_HUNDREDS) return Below(700) / 100;
    return Below(bug == NEVER_SPILLS ? 6 : 7);
}

void LoseTwo(Player& player) {
    player.basket -= 2;
    if (player.basket < 0 and bug != NEGATIVE_BASKET) player.basket = 0;
}

void TakeTurn(Player& player, int seat) {
    if (habit != START_PAUSE or not player.human) cout << "Player " << seat << " ";
    cout << player.name;
    if (player.human) {
        cout << ", it is your turn." << endl;
        Pause("Press ENTER to spin: ");
    } else {
        cout << ", A computer Player" << endl;
    }

    int spin = Spin();
    if (spin < 4) {
        int count = spin + 1;
        if (player.basket + count > CHERRIES - (bug == CANNOT_WIN) and bug != OVERSHOOT_WINS) {
            if (habit == TREE_IN_REFUSAL) {
                cout << "Too many! You still have " << CHERRIES - player.basket << " cherries remaining." << endl;
                return;
            }
            cout << "Sorry, that is too many.";
        } else {
            player.basket = min(CHERRIES, player.basket + count);
            cout << "You picked " << count << " cherries.";
            if (count == 4 and bug == FOUR_FALLS_THROUGH) LoseTwo(player);
        }
    } else if (spin < 6) {
        if (bug == CRASHES_ON_HAZARD) abort();
        if (not(bug == SEAT_THREE_KEEPS_NINE and seat == 3 and spin == 5 and player.basket == 9)) LoseTwo(player);
        const bool startled = habit == RANDOM_WORDING and Below(2) == 0;
        cout << (startled ? "Look out, the " : "Oh no, the ") << (spin == 4 ? "bird" : "dog") << " got into your basket!";
    } else {
        if (bug == CRASHES_ON_SPILL) abort();
        player.basket = 0;
        cout << "You spilled your basket.";
    }
    cout << (habit == THIRD_PERSON ? " " + player.name + " has " : " You now have ") << player.basket << " cherries." << endl;
}

void PrintStandings(const Player players[]) {
    for (int i = 0; i < SEATS; i++) {
        cout << "Player " << i + 1 << ": " << players[i].name << " " << players[i].basket
             << (players[i].human ? " a human" : " a computer");
        for (int c = 0; c < CHERRIES; c++) {
            cout << (c < players[i].basket ? " *" : bug == ZEROS_FOR_TREE ? " 0" : " O");
        }
        cout << endl;
    }
    Pause("Press ENTER to continue: ");
}

void ReadKeysAsTyped() {
    termios modes{};
    if (tcgetattr(STDIN_FILENO, &modes) != 0) return;
    modes.c_lflag &= ~static_cast<tcflag_t>(ICANON);
    tcsetattr(STDIN_FILENO, TCSANOW, &modes);
}

int main() {
    srand(static_cast<unsigned>(time(nullptr)));
    if (habit == RAW_TERMINAL) ReadKeysAsTyped();
    Player players[SEATS];
    cout << "Welcome to Hi Ho! Cherry-O" << endl;
    SeatPlayers(players);
    if (habit == START_PAUSE) Pause("Press ENTER to continue: ");

    int round = 0;
    bool won = false;
    while (not won) {
        round++;
        if (bug != NO_ROUND_HEADING and habit != START_PAUSE) cout << "Round " << round << endl;
        if (round == 2 and bug == CRASHES) abort();
        while (round == 2 and bug == FLOODS) cout << "Please try again." << endl;
        for (volatile bool stuck = round == 2 and bug == HANGS; stuck;) {}
        for (int i = 0; i < SEATS and (not won or bug == FINISHES_ROUND); i++) {
            TakeTurn(players[i], i + 1);
            won = won or players[i].basket == CHERRIES;
        }
        if (not won) PrintStandings(players);
    }
    cout << "Hi Ho! Cherry-O, you win." << endl;
    cout << "You won the game in " << (bug == ROUND_COUNT_SHORT ? round - 1 : round) << " rounds." << endl;
}
