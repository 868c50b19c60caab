#include "pokerbot.hpp"

void on_event(pokerbot::Table &table, const pokerbot::Event &event) {
    if (event.name != "table:youOwe") return;
    int high = 0, boards[] = {0, 3, 4, 5};
    for (auto *cards : {&table.my_hand, &table.board})
        for (auto &card : *cards) high += card.rank > 10;
    int roll = (high + table.pot / table.small_blind + table.chips_left + boards[table.round - 1] + table.players.size()) % 5;
    if (roll == 0) table.fold();
    else if (roll == 1) table.raise(table.pot / 2 + table.big_blind);
    else table.call();
}
