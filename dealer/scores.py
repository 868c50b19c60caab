"""Adding up a match."""

from array import array
from itertools import chain, repeat
from operator import add

from dealer.match import Part, Seatings
from dealer.orders import FAULTS, Fault, Note, Outcome, Stint
from holdem.winrate import WinRate


class Score:
    """One bot's match so far."""

    def __init__(self, name: str, big_blind: int) -> None:
        self.name = name
        self.net = self.decisions = 0
        self.faults: dict[Fault, int] = dict.fromkeys(FAULTS, 0)
        self.examples: dict[Fault, Note] = {}  # one of each kind of fault
        self.benched = ""
        self._big_blind = big_blind
        self._by_hand = (WinRate(), WinRate())
        self._by_deal = (array("d"), array("d"))
        self._seatings = 1

    def add(self, stint: Stint, outcome: Outcome) -> None:
        self.net += outcome.tally.counts["net"]
        self.decisions += outcome.decisions
        self.benched = outcome.benched or self.benched
        self._by_hand = (self._by_hand[0] + outcome.tally.rate, self._by_hand[1] + outcome.tally.adjusted)
        for fault, count in outcome.faults.items():
            self.faults[fault] += count
        for note in outcome.notes:
            if note.fault:
                self.examples.setdefault(note.fault, note)
        if stint.itemise:
            self._seatings = len(stint.seats)
            first = stint.first_hand + stint.deal_offset - 1  # deals count from 1
            deals = slice(first, first + len(outcome.nets))
            for adjusted, sums in enumerate(self._by_deal):
                nets = outcome.adjusted_nets if adjusted else outcome.nets
                sums[deals] = array("d", map(add, sums[deals] or repeat(0), nets))

    def rate(self, adjusted: bool = False) -> WinRate:
        """In a duplicate match, a sample is one deal averaged over its seatings."""
        if self._seatings == 1:
            return self._by_hand[adjusted]
        return WinRate.of(self._by_deal[adjusted], self._big_blind * self._seatings)


class Scores(dict[str, Score]):
    """By name, in the order of the first seating."""

    hands = 0
    seconds = 0.0  # of the dealers, added together
    sandboxed = True

    def __init__(self, seatings: Seatings = ()) -> None:
        for part in chain(*seatings):
            self.add(part)

    def add(self, part: Part) -> None:
        stint, played = part
        self.hands += played.hands
        self.seconds += played.seconds
        self.sandboxed = played.sandboxed
        for seat, outcome in zip(stint.seats, played.outcomes, strict=True):
            self.setdefault(seat.name, Score(seat.name, stint.stakes.big_blind)).add(stint, outcome)
