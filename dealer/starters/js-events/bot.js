// Try it with: pokersite play . house:tight

Sevens = extend(PokerPlayer, {
  initialize: function () {
    global.on("table:youOwe", this.turn);
  },

  turn: function (table, owed) {
    if (any(table.board, function (card) { return card.rank == "A" && card.suit == "S"; })) return table.fold();
    if (this.my_hand[0].rank == 7 && this.my_hand[1].rank == 7) return table.raise(3 * table.big_blind);
    table.call(Math.min(owed, this.chips_left));
  },
});

bot = new Sevens();
