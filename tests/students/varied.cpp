// Thousands of students in one program, whose habits were used to mend the reading. See habits.h.
#include <ctime>
#include <random>
#include <unistd.h>

#include "habits.h"

enum Bug {
    NONE, OVERSHOOT_WINS, OVERSHOOT_COSTS, BELOW_ZERO, DOG_TAKES_ONE, SPILL_HALVES, THREE_GIVES_TWO,
    FINISHES_ROUND, WINS_AT_NINE, COMPUTERS_SPARED, LAST_SEAT_KEEPS_SEVEN, NO_FOUR
};
Bug bug;

// From 0 to 6: the four numbers, the bird, the dog and the spill.
int Spin() {
    static mt19937 engine(random_device{}());
    const int faces = bug == NO_FOUR ? 6 : 7;
    int spin;
    switch (Habit(1, 7)) {
        case 0: spin = rand() / (RAND_MAX / faces + 1); break;
        case 1: spin = faces - 1 - rand() % faces; break;
        case 2: spin = int(drand48() * faces); break;
        case 3: spin = engine() % faces; break;
        default: spin = rand() % faces;
    }
    return spin + (bug == NO_FOUR && spin >= 3);
}

void Welcome() {
    cout << Words(2, {"Welcome to Hi Ho! Cherry-O\n", "*** Hi Ho! Cherry-O ***\n\n", "Welcome to Hi Ho! Cherry-O\nFirst to 10 cherries wins!\n",
                      "+------------------+\n|  HI HO CHERRY-O  |\n+------------------+\n"});
    if (Has(22, 6))
        cout << "Rules: spin 1, 2, 3 or 4 to pick that many cherries.\nA bird or a dog puts 2 back, and a spill empties your basket.\n"
                "You need an exact spin to win.\n\n";
}

bool IsHuman(const Player& player) {
    if (Has(23, 8)) {
        Say("Player #\n  1) Human\n  2) Computer\nChoice: ", player);
        return Read() == "1";
    }
    if (Has(24, 8)) {
        Say("Is player # a computer? (y/n): ", player);
        return Read() != "y";
    }
    Say(Words(3, {"Is player # a human or computer (H/C): ", "Player #, human or computer? (h/c) ", "Enter H for human or C for computer: ",
                  "Is player # a (H)uman or a (C)omputer?\n"}), player);
    return toupper(Read()[0]) == 'H';
}

vector<Player> SetUp() {
    const char* names[] = {"Alphie", "Bettie", "Deltie", "Gammie"};
    vector<Player> players;
    int computers = 0;
    for (int seat = 0; seat < SEATS; seat++) {
        Player player{"", false, seat, 0};
        player.human = IsHuman(player);
        if (player.human) Say(Words(4, {"Please enter your name: ", "What is your name? ", "Name: ", "Enter a name for player #: "}), player);
        player.name = player.human ? Read() : names[computers++];
        Say(player.human ? Words(5, {"Welcome @.\n", "Hello, @!\n", ""}) : Words(6, {"Player # will be @.\n", "Player # is @\n", "@ has joined the game.\n"}), player);
        players.push_back(player);
    }
    return players;
}

void Pick(Player& player, int count) {
    if (player.basket + count > CHERRIES && bug != OVERSHOOT_WINS) {
        if (bug == OVERSHOOT_COSTS) player.basket--;
        Say(Words(7, {"Too many! You now have $ cherries.\n", "You spun % but only need ^.\n", "Sorry, you need an exact spin.\n",
                      "You can't pick % cherries, there are ^ left on the tree.\n", "@ went over and stays at $.\n", "",
                      "You must reach exactly 10 to win. No cherries picked.\n"}), player, count);
        return;
    }
    player.basket = min(CHERRIES, player.basket + count - (bug == THREE_GIVES_TWO && count == 3));
    if (count == 1 && Has(25, 5)) return Say("You picked 1 cherry. You now have $ cherries.\n", player);
    Say(Words(8, {"You picked % cherries. You now have $ cherries.\n", "You picked % cherries.\nYou now have $ cherries.\n",
                  "@ picked % cherries and now has $.\n", "You spun a %! Basket: $\n", "You picked % cherries.\n",
                  "+% cherries ($/10)\n", "You picked % cherries. You have ^ left on your tree.\n"}), player, count);
}

void Hazard(Player& player, string animal) {
    const bool is_spared = (bug == COMPUTERS_SPARED && !player.human) || (bug == LAST_SEAT_KEEPS_SEVEN && player.seat == 3 && player.basket == 7);
    const int before = player.basket;
    if (!is_spared) player.basket -= bug == DOG_TAKES_ONE && animal == "dog" ? 1 : 2;
    if (player.basket < 0 && bug != BELOW_ZERO) player.basket = 0;
    if (Has(9, 4)) cout << (rand() % 2 ? "Oh no! " : "Uh oh! ");
    if (before == 0 && player.basket == 0 && Has(26, 4)) return Say("The " + animal + " found nothing to take.\n", player);
    Say(Words(10, {"A " + animal + " took 2 cherries. You now have $ cherries.\n", "The " + animal + " ate some cherries.\n",
                   "You landed on the " + animal + ".\nPut 2 back, leaving $.\n", "Bad luck, lose 2. Total: $\n",
                   "A " + animal + " stole % of @'s cherries! @ is down to $.\n"}), player, before - player.basket);
}

void Turn(Player& player) {
    const char* faces[] = {"1", "2", "3", "4", "Bird", "Dog", "Spill"};
    Say(player.human ? Words(11, {"Player # @, it is your turn.\n", "\n@'s turn\n", "It is your turn, @.\n"})
                     : Words(12, {"Player # @, A computer Player\n", "\n@ (computer) is spinning\n", "Player # @, a computer player.\n", "\n@'s turn\n"}), player);
    if (Has(27, 6)) Say(Words(28, {"You have $ cherries in your basket.\n", "Basket: $  Tree: ^\n", "You currently have $ cherries.\n"}), player);
    if (player.human) cout << Words(13, {"Press ENTER to spin: ", "Hit enter to spin...", "Press ENTER to spin\n"}), Read();
    if (Has(14, 8)) cout << "Spinning...\n" << flush, sleep(1);
    const int spin = Spin();
    if (Has(29, 6)) cout << Words(30, {"The spinner shows: ", "You spun: ", "Spin result -> "}) << faces[spin] << endl;
    if (spin < 4) {
        Pick(player, spin + 1);
    } else if (spin < 6) {
        Hazard(player, spin == 4 ? "bird" : "dog");
    } else {
        player.basket = bug == SPILL_HALVES ? player.basket / 2 : 0;
        Say(Words(15, {"You spilled your basket. You now have $ cherries.\n", "Your bucket spilled! You lost everything.\n",
                       "@ spilled the basket and has $ cherries.\n", "Oops! All 10 cherries are back on the tree.\n"}), player);
    }
    if (Has(31, 8)) Say("@ needs ^ more to win.\n", player);
    if (Has(32, 8)) cout << "----------------------------------------\n";
}

void Standings(const vector<Player>& players) {
    cout << Words(16, {"", "\n", "--- Standings ---\n", "\nName\tCherries\tType\n"});
    for (const Player& player : players) {
        const string kind = player.human ? "human" : "computer";
        Say(Words(17, {"Player #: @ $ a " + kind, "Player #: @ has $ cherries", "@ ($)", "#. @\t$\t" + kind, "@: $/10"}), player);
        for (int cherry = 0; cherry < CHERRIES && !Has(33, 6); cherry++) {
            if (cherry >= player.basket) cout << " O";
            else cout << (Has(34, 6) ? " \033[31m*\033[0m" : " *");
        }
        cout << endl;
    }
}

int main(int, char** arguments) {
    style = atol(arguments[1]);
    bug = Bug(atoi(arguments[2]));
    if (Has(19, 4)) ios::sync_with_stdio(false);
    srand(time(nullptr));
    srand48(time(nullptr));
    Welcome();
    vector<Player> players = SetUp();
    for (int round = 1;; round++) {
        if (Has(35, 10)) cout << "\033[2J\033[H";
        Say(Words(20, {"Round %\n", "\n===== ROUND % =====\n", "Starting round %\n"}), players[0], round);
        int winner = -1;
        for (int seat = 0; seat < SEATS && (winner < 0 || bug == FINISHES_ROUND); seat++) {
            Turn(players[seat]);
            if (winner < 0 && players[seat].basket >= CHERRIES - (bug == WINS_AT_NINE)) winner = seat;
        }
        if (winner >= 0) {
            Say(Words(21, {"Hi Ho! Cherry-O, you win.\nYou won the game in % rounds.\n", "Hi Ho! Cherry-O!\n@ wins after % rounds!\n",
                           "Congratulations @, you won in % rounds.\n", "GAME OVER\nWinner: @\nRounds: %\n"}), players[winner], round);
            if (Has(36, 6)) cout << "Final scores\n", Standings(players);
            if (Has(37, 8)) cout << "Play again? (y/n): ", Read();
            if (Has(38, 6)) cout << "Thanks for playing!\n";
            return 0;
        }
        Standings(players);
        cout << Words(18, {"Press ENTER to continue: ", "Press enter for the next round."});
        Read();
    }
}
