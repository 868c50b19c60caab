Bot = extend(PokerPlayer, {
    initialize: function () { global.on("table:youOwe", this.turn) },
    turn: function (table, owed) {
        high = this.my_hand.concat(table.board).filter(function (card) { return typeof card.rank == "string" }).length
        board = [0, 3, 4, 5][table.round - 1]
        roll = (high + Math.floor(table.pot / table.small_blind) + this.chips_left + board + table.players.length) % 5
        if (roll == 0) return table.fold()
        if (roll == 1) table.raise(table.pot / 2 + table.big_blind); else table.call(owed)
    },
})
bot = new Bot
Lobby.register_player("Bot", bot)
Lobby.give_chips(bot, 1000)
Lobby.table()[0].join(bot, 500)
