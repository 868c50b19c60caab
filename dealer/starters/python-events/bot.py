"""Try it with: pokersite play . house:tight"""

from pokerbot import PokerPlayer, Table, equity


class Starter(PokerPlayer):
    def initialize(self) -> None:
        self.raises = 0
        self.on("table:newHand", self.new_hand)
        self.on("hand:raise", self.someone_raised)
        self.on("table:youOwe", self.turn)

    def new_hand(self, table: Table) -> None:
        self.raises = 0

    def someone_raised(self, table: Table, player: str, amount: int) -> None:
        if player != self.player:
            self.raises += 1

    def turn(self, table: Table, owed: int) -> None:
        # Each raise makes it likelier that we are behind.
        share = equity(self.my_hand, table.board, trials=100) - 0.08 * self.raises
        if share > 0.7:
            table.raise_by(max(table.big_blind, table.pot // 2))
        elif share > owed / (table.pot + owed):
            table.call()
        else:
            table.fold()
