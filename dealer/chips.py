"""The bankrolls at a table: a stack in play, and a reserve behind it."""

from dealer.orders import Stint
from holdem.stakes import MAX_CHIPS


class Chips:
    def __init__(self, stint: Stint) -> None:
        self.stacks = [seat.stack for seat in stint.seats]
        self.reserves = [seat.reserve for seat in stint.seats]
        self._buy_in = stint.buy_in

    def carry_over(self, stacks: list[int]) -> None:
        """Rebuy for whoever is broke, and set aside what would overflow a bot's integers."""
        self.stacks = stacks
        if 0 in stacks or max(stacks) > MAX_CHIPS:
            bankrolls = [stack + reserve for stack, reserve in zip(stacks, self.reserves, strict=True)]
            wanted = [min(stack, MAX_CHIPS) or self._buy_in for stack in stacks]
            self.stacks = list(map(min, wanted, bankrolls))
            self.reserves = [bankroll - stack for bankroll, stack in zip(bankrolls, self.stacks, strict=True)]
