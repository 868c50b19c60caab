// Try it with: pokersite play . house:tight
#include <algorithm>

#include "pokerbot.hpp"

// Return -1 to fold, 0 to check, or the chips to add now, the call included.
int bet(GameState &state) {
    const char first = state.player_cards[0][0], second = state.player_cards[1][0];
    bool paired = first == second;
    for (const auto &card : state.community_cards) paired |= card[0] == first || card[0] == second;
    int pot = 0;
    for (const auto &each : state.pots) pot += each.value;

    if (paired && state.min_raise && state.to_call < pot / 4) return std::max(state.min_raise, pot / 2);
    if (paired || state.to_call <= state.big_blind) return state.to_call;
    return -1;
}
