// The kit for C++ bots. Define either function, or both, and no main():
//
//     int bet(GameState &state);
//     void on_event(pokerbot::Table &table, const pokerbot::Event &event);
#ifndef POKERBOT_TYPES
#define POKERBOT_TYPES

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

// A base in the global namespace, by which the runner's templates find the bot's functions.
struct PokerbotArgument {};

namespace pokerbot {

struct Pot {
    int value = 0;
    std::vector<std::string> players;  // who can win it
};

struct GameState : PokerbotArgument {
    std::size_t index_to_action = 0;  // this bot's index in the lists
    std::size_t index_of_small_blind = 0;
    std::vector<std::string> players;       // clockwise
    std::vector<std::string> player_cards;  // such as {"as", "th"}
    std::vector<int> held_money;            // chips behind
    std::vector<int> bet_money;             // chips bet on this street; -1 once folded
    std::vector<std::string> community_cards;
    std::vector<Pot> pots;  // the main pot first, this street's bets included
    int small_blind = 0, big_blind = 0;
    int to_call = 0, min_raise = 0, max_raise = 0;  // chips to add now; both raises are 0 if not allowed
    long long hand_number = 0;
    std::string limit;  // "nolimit", "potlimit" or "limit"
    int ante = 0;
};

struct Card {
    int rank = 0;   // 2 to 10, 'J', 'Q', 'K' or 'A'
    char suit = 0;  // 'S', 'H', 'D' or 'C'
    bool facedown = true;
};

struct Event {
    std::string name;    // such as "hand:raise"
    std::string player;  // empty for the board, and where the event has no player
    int amount = 0;
    std::vector<Card> cards;
};

struct Table : PokerbotArgument {
    int round = 1;  // 1 is before the flop
    std::vector<Card> board;
    int pot = 0;
    std::vector<std::string> players;
    int small_blind = 0, big_blind = 0;
    const GameState *state = nullptr;  // set on this bot's turn

    std::string player;  // this bot's name
    int chips_left = 0;
    std::vector<Card> my_hand;

    // For "table:youOwe". The first move of a turn counts.
    std::optional<double> move;
    void fold() { move = move.value_or(-1); }
    void check() { move = move.value_or(0); }
    void call() { raise(0); }
    void raise(double amount) {
        if (state) move = move.value_or(state->to_call + amount);
    }
};

}  // namespace pokerbot

#endif

// The runner leaves these out, for bots that declare their own.
#ifndef POKERBOT_TYPES_ONLY
using pokerbot::GameState;
using pokerbot::Pot;
#endif
