from pokerbot import PokerPlayer


class Bot(PokerPlayer):
    def initialize(self):
        self.on("table:youOwe", self.turn)

    def turn(self, table, owed):
        high = sum(card.rank in ("A", "J", "Q", "K") for card in self.my_hand + table.board)
        board = [0, 3, 4, 5][table.round - 1]
        roll = (high + table.pot // table.small_blind + self.chips_left + board + len(table.players)) % 5
        if roll == 0:
            table.fold()
        elif roll == 1:
            table.raise_by(table.pot // 2 + table.big_blind)
        else:
            table.call()
