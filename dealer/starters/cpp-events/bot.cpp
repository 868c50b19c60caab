// Try it with: pokersite play . house:tight
#include "pokerbot.hpp"

int raises = 0;  // by opponents, in this hand

void on_event(pokerbot::Table &table, const pokerbot::Event &event) {
    if (event.name == "table:newHand") raises = 0;
    if (event.name == "hand:raise" && event.player != table.player) ++raises;
    if (event.name != "table:youOwe") return;

    const bool pocket_pair = table.my_hand[0].rank == table.my_hand[1].rank;
    if (pocket_pair && raises == 0) table.raise(3 * table.big_blind);
    else if (pocket_pair || event.amount <= table.big_blind) table.call();
    else table.fold();
}
