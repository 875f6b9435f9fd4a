// Thousands more students, with other habits and mistakes than varied.cpp has. See habits.h.
#include <algorithm>
#include <chrono>
#include <cstdio>
#include <ctime>
#include <iomanip>
#include <random>
#include <thread>

#include "habits.h"

enum Bug {
    NONE, BIRD_TAKES_THREE, SPILL_LEAVES_ONE, FOUR_GIVES_FIVE, REFUSAL_EMPTIES, CANNOT_WIN_FROM_SIX, TAKE_AT_ONE_DOES_NOTHING,
    HUMANS_KEEP_SPILL, SEAT_TWO_GETS_EXTRA, FIXED_SEED, CRASH_AT_NINE, NO_SPILL
};
enum Face { SPILL, ONE, TWO, THREE, FOUR, DOG, BIRD };
Bug bug;

class Spinner {
  public:
    Spinner() : engine(bug == FIXED_SEED ? 42 : chrono::system_clock::now().time_since_epoch().count()) {
        srand(bug == FIXED_SEED ? 42 : time(nullptr));
    }

    Face Spin() {
        const int first = bug == NO_SPILL;
        const int count = 7 - first;
        switch (Habit(1, 5)) {
            case 0: return Face(uniform_int_distribution<int>(first, 6)(engine));
            case 1: return Face(first + int(double(rand()) / (RAND_MAX + 1.0) * count));
            case 2: return Face(first + rand() % (count * 10) / 10);
            default: return Face(first + rand() % count);
        }
    }

  private:
    default_random_engine engine;
};

class Game {
  public:
    void Play() {
        Introduce();
        for (int seat = 0; seat < SEATS; seat++) Seat(seat);
        if (Has(2, 5)) Say("\nLet the game begin!\n", players[0]);
        if (Has(3, 8)) Pause("Press ENTER to start the game...");
        while (!PlayRound()) {}
    }

  private:
    vector<Player> players;
    Spinner spinner;
    int round = 0;
    int computers = 0;

    static void Pause(string prompt) {
        cout << prompt;
        Read();
    }

    void Introduce() {
        cout << Words(4, {"Welcome to Hi Ho! Cherry-O\n", "Welcome to Hi-Ho Cherry-O!\n\n", "Hi Ho! Cherry-O, version 1.0\nA game for 4 players\n",
                          "~~~ Welcome to the orchard ~~~\n"});
    }

    bool AskHuman(const Player& player) {
        while (true) {
            Say(Words(5, {"Is player # a human or computer (H/C): ", "Will player # be human or computer? [H/C] > ",
                          "Player # type (human/computer): ", "Is Player # a human? (Y/N) "}), player);
            const char key = toupper(Read()[0]);
            if (key == 'H' || key == 'Y') return true;
            if (key == 'C' || key == 'N') return false;
            cout << "Invalid input, try again.\n";
        }
    }

    void Seat(int seat) {
        const char* names[] = {"Alphie", "Bettie", "Deltie", "Gammie"};
        Player player{"", false, seat, 0};
        player.human = AskHuman(player);
        if (player.human) {
            Say(Words(6, {"Please enter your name: ", "Player #, enter your name: ", "Your first name, please: "}), player);
            player.name = Read();
            Say(Words(7, {"Welcome @.\n", "Good luck, @!\n", "Welcome to the game, @.\n"}), player);
        } else {
            player.name = names[computers++];
            Say(Words(8, {"Player # will be @.\n", "The computer will play as @.\n", "Player #: @ (computer)\n"}), player);
        }
        players.push_back(player);
    }

    bool PlayRound() {
        Say(Words(9, {"Round %\n", "\nRound: %\n", "-- Round % --\n", "\nBeginning of round %:\n"}), players[0], ++round);
        for (Player& player : players) {
            TakeTurn(player);
            if (player.basket == CHERRIES) return Crown(player), true;
            if (Has(10, 8) && !player.human) Pause("Press ENTER to go on: ");
        }
        ShowStandings();
        Pause(Words(11, {"Press ENTER to continue: ", "Press <Enter> to play the next round ", "[Press Enter]\n"}));
        return false;
    }

    void TakeTurn(Player& player) {
        if (player.human) {
            Say(Words(12, {"Player # @, it is your turn.\n", "@, you're up!\n", "\n>>> Player #: @ <<<\n", "Your turn, @ ($ in basket).\n"}), player);
            Pause(Words(13, {"Press ENTER to spin: ", "Press Enter to spin the spinner! ", "@, press return to spin: "}));
        } else {
            Say(Words(14, {"Player # @, A computer Player\n", "@ is taking a turn...\n", "\n>>> Player #: @ <<<\n", "Computer player @ spins the wheel.\n"}), player);
            if (Has(15, 6)) this_thread::sleep_for(chrono::milliseconds(700));
        }
        const Face face = spinner.Spin();
        if (bug == CRASH_AT_NINE && player.basket == 9 && face == DOG) abort();
        if (face == SPILL) Spill(player);
        else if (face >= DOG) Lose(player, face == DOG ? "dog" : "bird");
        else Gain(player, face);
        if (Has(16, 6)) Say(Words(17, {"Cherries in basket: $\n", "@ has $ in the basket and ^ on the tree.\n"}), player);
        if (Has(18, 3)) cout << endl;
    }

    void Gain(Player& player, int count) {
        const bool is_barred = bug == CANNOT_WIN_FROM_SIX && player.basket == 6 && count == 4;
        if (player.basket + count > CHERRIES || is_barred) {
            if (bug == REFUSAL_EMPTIES) player.basket = 0;
            return Say(Words(19, {"That would be more than 10, so you still have $ cherries.\n", "You rolled a %, which is too high. Try again next round.\n",
                                  "Only ^ left on the tree, so nothing is picked.\n", "@ spun % and needs exactly ^.\n"}), player, count);
        }
        const int extra = (bug == FOUR_GIVES_FIVE && count == 4) || (bug == SEAT_TWO_GETS_EXTRA && player.seat == 1 && count == 1);
        player.basket = min(CHERRIES, player.basket + count + extra);
        if (!player.human && Has(20, 3)) return Say("@ picked % cherries. @ now has $ cherries.\n", player, count);
        Say(Words(21, {"You picked % cherries. You now have $ cherries.\n", "You picked % cherries! You now have $ cherries in your basket.\n",
                       "Spun %: that makes $.\n", "Yum! % more for the basket.\n", "You pick % and have $ altogether.\n"}), player, count);
    }

    void Lose(Player& player, string animal) {
        const int amount = bug == BIRD_TAKES_THREE && animal == "bird" ? 3 : 2;
        if (!(bug == TAKE_AT_ONE_DOES_NOTHING && player.basket == 1)) player.basket = max(0, player.basket - amount);
        const string cry = animal == "dog" ? "Woof!" : "Tweet!";
        Say(Words(22, {"A " + animal + " took 2 cherries. You now have $ cherries.\n", cry + " Two cherries go back on the tree.\n",
                       "The " + animal + " got into your basket! You have $ left.\n", "You spun the " + animal + " and lost up to 2 cherries (now $).\n"}), player);
    }

    void Spill(Player& player) {
        if (!(bug == HUMANS_KEEP_SPILL && player.human)) player.basket = bug == SPILL_LEAVES_ONE ? min(1, player.basket) : 0;
        Say(Words(23, {"You spilled your basket. You now have $ cherries.\n", "Oh dear, the basket tipped over! Back to $.\n",
                       "SPILL! Start over.\n", "You dropped your bucket and have no cherries.\n"}), player);
    }

    void ShowStandings() {
        const int layout = Has(24, 3) ? 0 : Habit(25, 4);
        if (layout > 0 && Has(26, 2)) Say("\nScores after round %\n", players[0], round);
        for (const Player& player : players) {
            const string kind = player.human ? "human" : "computer";
            string picture;
            for (int cherry = 0; cherry < CHERRIES; cherry++) picture += cherry < player.basket ? " *" : " O";
            if (layout == 0) Say("Player #: @ $ a " + kind + picture + "\n", player);
            if (layout == 1) cout << left << setw(10) << player.name << setw(10) << kind << right << setw(3) << player.basket << picture << endl;
            if (layout == 2) Say("Player # - @ - $ cherries\n  " + picture + "\n", player);
            if (layout == 3) Say("| @ | basket $ | tree ^ |\n", player);
        }
    }

    void Crown(const Player& player) {
        Say(Words(27, {"Hi Ho! Cherry-O, you win.\nYou won the game in % rounds.\n", "\nHI HO! CHERRY-O!\nPlayer # (@) is the winner!\nIt took % rounds.\n",
                       "@ filled the basket in round % and wins the game.\n"}), player, round);
        if (Has(28, 5)) Pause("Press ENTER to exit.");
    }
};

int main(int, char** arguments) {
    style = atol(arguments[1]);
    bug = Bug(atoi(arguments[2]));
    if (Has(29, 5)) setvbuf(stdout, nullptr, _IONBF, 0);
    Game().Play();
}
