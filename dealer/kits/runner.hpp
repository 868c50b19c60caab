// The bot's end of the line protocol, for C++. It comes before the bot, out of reach of its macros.
#pragma once

#define POKERBOT_TYPES_ONLY
#include "pokerbot.hpp"
#undef POKERBOT_TYPES_ONLY
#include "reader.hpp"

#include <cctype>
#include <exception>
#include <iostream>
#include <type_traits>

namespace pokerbot {

// What the dealer says first. It is read before the bot's globals are made, which may draw random numbers.
struct Greeting {
    std::string token, name;
    unsigned long long entropy = 0;

    Greeting() {
        std::setvbuf(stdout, nullptr, _IOLBF, BUFSIZ);
#ifdef __linux__
        clearenv();
#endif
        Reader reader;
        reader.next_line();
        std::string key, seed;
        reader.skip("[0");
        reader.read(token);
        reader.skip("{");
        reader.read_all(key, name, key, seed);
        entropy = std::stoull(seed.substr(0, 16), nullptr, 16);
        std::srand(std::stoul(seed.substr(16, 8), nullptr, 16));
    }
};
static Greeting greeting __attribute__((init_priority(101)));

#ifdef __GLIBCXX__
// Takes the place of std::random_device's source in libstdc++, with SplitMix64 on the bot's seed.
extern "C" unsigned _ZNSt13random_device9_M_getvalEv(void *) {
    unsigned long long bits = greeting.entropy += 0x9e3779b97f4a7c15;
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
    return bits >> 32;
}
#endif

inline void send(int ticket, const std::string &answer) {
    std::cout.flush();
    const std::string line = greeting.token + ' ' + std::to_string(ticket) + ' ' + answer + '\n';
    std::fwrite(line.data(), 1, line.size(), stdout);
    std::fflush(stdout);
}

inline std::string spell(double chips) {
    if (chips != chips) return "illegal answered NaN, which is not a number";
    const double huge = 1e9;  // more than any stack
    return std::to_string(static_cast<long long>(__builtin_floor(chips < -huge ? -huge : chips > huge ? huge : chips)));
}

// Runs some of the bot's code. The first exception of a request becomes its answer.
template <class Code>
void guard(std::string &failure, Code code) {
    std::string cause;
    try {
        return code();
    } catch (const std::exception &error) {
        cause = std::string("exception: ") + error.what();
    } catch (...) {
        cause = "exception that is not a std::exception";
    }
    std::fprintf(stderr, "%s\n", cause.c_str());
    if (failure.empty()) failure = "error " + cause.substr(0, cause.find('\n')).substr(0, 300);
}

inline Card to_card(const std::string &name) {
    if (name == "??") return {};
    const int rank = name[0] == 't' ? 10 : std::isdigit(name[0]) ? name[0] - '0' : std::toupper(name[0]);
    return {rank, static_cast<char>(std::toupper(name[1])), false};
}

// Reads one event, after its opening bracket, and brings the table up to date.
inline Event read_event(Reader &reader, Table &table) {
    Event event;
    reader.read_all(event.name, event.player);
    const bool mine = event.player == greeting.name;
    if (event.name == "table:newHand" || event.name == "table:endHand") {
        if (!reader.skip("[]")) {
            reader.skip("[");
            reader.read_all(table.players, table.small_blind, table.big_blind);
            reader.skip("]");
            table.round = 1;
            table.board.clear();
        }
        event.player.clear();
    } else if (event.name == "hand:dealCards" || event.name == "hand:show") {
        std::vector<std::string> names;
        reader.read(names);
        for (const auto &name : names) event.cards.push_back(to_card(name));
        if (mine) table.my_hand = event.cards;
        if (event.player.empty()) {
            table.round += 1;
            table.board.insert(table.board.end(), event.cards.begin(), event.cards.end());
        }
    } else if (!reader.skip("null")) {
        reader.read(event.amount);
    }
    int stack;
    reader.read_all(table.pot, stack);
    if (mine) table.chips_left = stack;
    reader.skip("]");
    return event;
}

inline void read_state(Reader &reader, GameState &s) {
    reader.read_all(s.index_to_action, s.index_of_small_blind, s.players, s.player_cards, s.held_money, s.bet_money,
                    s.community_cards, s.pots, s.small_blind, s.big_blind, s.to_call, s.min_raise, s.max_raise,
                    s.hand_number, s.limit, s.ante);
}

// Fills a bot's own GameState or Pot: whichever fields it has, in whatever order and types.
template <class To, class From>
void copy(To &to, const From &from) {
    if constexpr (std::is_assignable_v<To &, const From &>) {
        to = from;
    } else if constexpr (requires { from.begin(); }) {
        to.resize(from.size());
        for (std::size_t index = 0; index < from.size(); ++index) pokerbot::copy(to[index], from[index]);
    } else {
#define FIELD(name) \
    if constexpr (requires { to.name, from.name; }) pokerbot::copy(to.name, from.name);
        FIELD(index_to_action) FIELD(index_of_small_blind) FIELD(players) FIELD(player_cards) FIELD(held_money)
        FIELD(bet_money) FIELD(community_cards) FIELD(pots) FIELD(small_blind) FIELD(big_blind) FIELD(to_call)
        FIELD(min_raise) FIELD(max_raise) FIELD(hand_number) FIELD(limit) FIELD(ante) FIELD(value)
#undef FIELD
    }
}

// `Listened` is always Table. As a parameter, it puts off the search for on_event until the bot is known.
template <class State, class Listened = Table>
void run() {
    constexpr bool bets = requires(State state) { bet(state); };
    constexpr bool listens = requires(Listened table, Event event) { on_event(table, event); };
    static_assert(bets || listens, "the bot has neither int bet(GameState &) nor on_event(Table &, const Event &)");
    Reader reader;
    Listened table;
    GameState state;
    State own{};
    table.player = greeting.name;
    pokerbot::send(0, listens ? "listening" : "ready");

    for (;;) {
        int ticket;
        std::string failure;
        auto tell = [&](Event event) {
            if constexpr (listens) pokerbot::guard(failure, [&] { on_event(table, event); });
        };
        reader.next_line();
        reader.skip("[");
        reader.read(ticket);
        table.state = nullptr;
        for (reader.skip("["); reader.skip("[");) tell(pokerbot::read_event(reader, table));
        reader.skip("]");
        table.move = 0;
        if (reader.skip("[")) {
            pokerbot::read_state(reader, state);
            table.state = &state;
            table.move.reset();
            if (listens) tell({"table:youOwe", "", state.to_call, {}});
            if constexpr (bets) {
                pokerbot::copy(own, state);
                if (!table.move && failure.empty()) pokerbot::guard(failure, [&] { table.move = bet(own); });
            }
        }
        const std::string answer = table.move ? pokerbot::spell(*table.move) : "illegal made no move";
        pokerbot::send(ticket, failure.empty() ? answer : failure);
    }
}

}  // namespace pokerbot
