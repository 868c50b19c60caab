#include "pokerbot.hpp"

int bet(GameState &state) {
    int high = 0, pot = 0;
    for (auto *cards : {&state.player_cards, &state.community_cards})
        for (auto &card : *cards) high += std::string("ajqk").find(card[0]) != std::string::npos;
    for (auto &each : state.pots) pot += each.value;
    int stack = state.held_money[state.index_to_action];
    int roll = (high + pot / state.small_blind + stack + state.community_cards.size() + state.players.size()) % 5;
    return roll == 0 ? -1 : roll == 1 ? state.to_call + pot / 2 + state.big_blind : state.to_call;
}
