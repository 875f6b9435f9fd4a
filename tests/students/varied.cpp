// Thousands of students in one program. `varied STYLE BUG` picks its habits and wordings from the
// number STYLE, and plants mistake number BUG, where 0 is none.
//
// A habit changes what is printed or how the spin is drawn, and never a rule.
#include <cstdlib>
#include <ctime>
#include <iostream>
#include <string>
#include <unistd.h>
#include <vector>
using namespace std;

enum Bug {
    NONE, OVERSHOOT_WINS, OVERSHOOT_COSTS, BELOW_ZERO, DOG_TAKES_ONE, SPILL_HALVES, THREE_GIVES_TWO,
    FINISHES_ROUND, WINS_AT_NINE, COMPUTERS_SPARED, LAST_SEAT_KEEPS_SEVEN, NO_FOUR, BUGS
};
struct Player {
    string name;
    bool human;
    int basket;
};
const int CHERRIES = 10;
unsigned long style;
Bug bug;

// This student's choice among `count`, for the question numbered `question`.
int Habit(int question, int count) {
    unsigned long mixed = (style * 100 + question) * 0x9e3779b97f4a7c15;
    mixed = (mixed ^ mixed >> 32) * 0xbf58476d1ce4e5b9;
    return (mixed >> 33) % count;
}

// One of these wordings. Half of all students take the first, which is the handout's if it has one.
string Words(int question, vector<string> wordings) {
    return Habit(question + 50, 2) ? wordings[0] : wordings[Habit(question, wordings.size())];
}

// Fills in @ for the name, # for the seat, % for `number`, $ for the basket and ^ for the tree.
void Say(string words, const Player& player, int seat, int number = 0) {
    for (char c : words) {
        if (c == '@') cout << player.name;
        else if (c == '#') cout << seat + 1;
        else if (c == '%') cout << number;
        else if (c == '$') cout << player.basket;
        else if (c == '^') cout << CHERRIES - player.basket;
        else cout << c;
    }
}

string Read() {
    string line;
    if (!getline(cin, line)) exit(0);
    return line;
}

int Spin() {
    const int faces = bug == NO_FOUR ? 6 : 7;
    int spin;
    switch (Habit(1, 5)) {
        case 0: spin = rand() / (RAND_MAX / faces + 1); break;
        case 1: spin = faces - 1 - rand() % faces; break;
        case 2: spin = int(drand48() * faces); break;
        default: spin = rand() % faces;
    }
    return spin + (bug == NO_FOUR && spin >= 3);
}

void SetUp(vector<Player>& players) {
    const char* names[] = {"Alphie", "Bettie", "Deltie", "Gammie"};
    int computers = 0;
    cout << Words(2, {"Welcome to Hi Ho! Cherry-O\n", "*** Hi Ho! Cherry-O ***\n\n", "Welcome to Hi Ho! Cherry-O\nFirst to 10 cherries wins!\n"});
    for (int seat = 0; seat < 4; seat++) {
        Player player{"", false, 0};
        Say(Words(3, {"Is player # a human or computer (H/C): ", "Player #, human or computer? (h/c) ", "Enter H for human or C for computer: "}), player, seat);
        player.human = toupper(Read()[0]) == 'H';
        if (player.human) cout << Words(4, {"Please enter your name: ", "What is your name? ", "Name: "});
        player.name = player.human ? Read() : names[computers++];
        Say(player.human ? Words(5, {"Welcome @.\n", "Hello, @!\n"}) : Words(6, {"Player # will be @.\n", "Player # is @\n"}), player, seat);
        players.push_back(player);
    }
}

void Pick(Player& player, int seat, int count) {
    if (player.basket + count > CHERRIES && bug != OVERSHOOT_WINS) {
        if (bug == OVERSHOOT_COSTS) player.basket--;
        Say(Words(7, {"Too many! You now have $ cherries.\n", "You spun % but only need ^.\n", "Sorry, you need an exact spin.\n",
                      "You can't pick % cherries, there are ^ left on the tree.\n", "@ went over and stays at $.\n", ""}), player, seat, count);
        return;
    }
    player.basket = min(CHERRIES, player.basket + count - (bug == THREE_GIVES_TWO && count == 3));
    Say(Words(8, {"You picked % cherries. You now have $ cherries.\n", "You picked % cherries.\nYou now have $ cherries.\n",
                  "@ picked % cherries and now has $.\n", "You spun a %! Basket: $\n", "You picked % cherries.\n"}), player, seat, count);
}

void Hazard(Player& player, int seat, string animal) {
    const bool is_spared = (bug == COMPUTERS_SPARED && !player.human) || (bug == LAST_SEAT_KEEPS_SEVEN && seat == 3 && player.basket == 7);
    if (!is_spared) player.basket -= bug == DOG_TAKES_ONE && animal == "dog" ? 1 : 2;
    if (player.basket < 0 && bug != BELOW_ZERO) player.basket = 0;
    if (Habit(9, 4) == 0) cout << (rand() % 2 ? "Oh no! " : "Uh oh! ");
    Say(Words(10, {"A " + animal + " took 2 cherries. You now have $ cherries.\n", "The " + animal + " ate some cherries.\n",
                   "You landed on the " + animal + ".\nPut 2 back, leaving $.\n", "Bad luck, lose 2. Total: $\n"}), player, seat);
}

void Turn(Player& player, int seat) {
    Say(player.human ? Words(11, {"Player # @, it is your turn.\n", "\n@'s turn\n", "It is your turn, @.\n"})
                     : Words(12, {"Player # @, A computer Player\n", "\n@ (computer) is spinning\n", "Player # @, a computer player.\n"}), player, seat);
    if (player.human) cout << Words(13, {"Press ENTER to spin: ", "Hit enter to spin..."}), Read();
    if (Habit(14, 8) == 0) cout << flush, sleep(1);
    const int spin = Spin();
    if (spin < 4) return Pick(player, seat, spin + 1);
    if (spin < 6) return Hazard(player, seat, spin == 4 ? "bird" : "dog");
    player.basket = bug == SPILL_HALVES ? player.basket / 2 : 0;
    Say(Words(15, {"You spilled your basket. You now have $ cherries.\n", "Your bucket spilled! You lost everything.\n", "@ spilled the basket and has $ cherries.\n"}), player, seat);
}

void Standings(const vector<Player>& players) {
    cout << Words(16, {"", "\n", "--- Standings ---\n"});
    for (int seat = 0; seat < 4; seat++) {
        const Player& player = players[seat];
        const string kind = player.human ? "human" : "computer";
        Say(Words(17, {"Player #: @ $ a " + kind, "Player #: @ has $ cherries", "@ ($)", "#. @\t$\t" + kind}), player, seat);
        for (int cherry = 0; cherry < CHERRIES; cherry++) cout << (cherry < player.basket ? " *" : " O");
        cout << endl;
    }
    cout << Words(18, {"Press ENTER to continue: ", "Press enter for the next round."});
    Read();
}

int main(int, char** arguments) {
    style = atol(arguments[1]);
    bug = Bug(atoi(arguments[2]) % BUGS);
    if (Habit(19, 4) == 0) ios::sync_with_stdio(false);
    srand(time(nullptr));
    srand48(time(nullptr));
    vector<Player> players;
    SetUp(players);
    for (int round = 1;; round++) {
        Say(Words(20, {"Round %\n", "\n===== ROUND % =====\n", "Starting round %\n"}), players[0], 0, round);
        int winner = -1;
        for (int seat = 0; seat < 4 && (winner < 0 || bug == FINISHES_ROUND); seat++) {
            Turn(players[seat], seat);
            if (winner < 0 && players[seat].basket >= CHERRIES - (bug == WINS_AT_NINE)) winner = seat;
        }
        if (winner >= 0) {
            Say(Words(21, {"Hi Ho! Cherry-O, you win.\nYou won the game in % rounds.\n", "Hi Ho! Cherry-O!\n@ wins after % rounds!\n",
                           "Congratulations @, you won in % rounds.\n"}), players[winner], winner, round);
            return 0;
        }
        Standings(players);
    }
}
