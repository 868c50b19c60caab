"""A match: a fixed number of hands, with stacks reset for each."""

from collections.abc import Iterator

from msgspec import Struct, structs

from dealer.client import Dealer
from dealer.errors import BadBotError
from dealer.orders import FAULTS, Fault, Note, Outcome, Played, Stint
from holdem import blocks
from holdem.winrate import WinRate

MAX_STINT_HANDS = 5000  # bounds a block, and with it memory and the time to open one hand


class Result(Struct):
    """One bot's match so far."""

    name: str
    faults: dict[Fault, int]
    net: int = 0
    rate: WinRate = WinRate()
    decisions: int = 0
    examples: dict[Fault, Note] = {}  # one of each kind of fault
    benched: str = ""

    def add(self, outcome: Outcome) -> None:
        self.net += outcome.tally.counts["net"]
        self.decisions += outcome.decisions
        self.benched = outcome.benched or self.benched
        for fault, count in outcome.faults.items():
            self.faults[fault] += count
        for note in outcome.notes:
            if note.fault:
                self.examples.setdefault(note.fault, note)


class Match:
    """Plays all the hands of `plan`. A duplicate match shares them out among the rotations of the seats."""

    def __init__(self, plan: Stint, duplicate: bool = False) -> None:
        self._plan = plan
        self._seatings = len(plan.seats) if duplicate else 1
        self._deals = -(-plan.hands // self._seatings)
        self.total_hands = self._deals * self._seatings
        self.results = {seat.name: Result(seat.name, dict.fromkeys(FAULTS, 0)) for seat in plan.seats}
        self.hands = 0
        self.seconds = 0.0
        self.sandboxed = True

    def play(self, dealer: Dealer) -> Iterator[tuple[list[str], Played]]:
        """Yields each stint with the names in its seats, after adding it to the results."""
        seatings = [self._seating(rotation) for rotation in range(self._seatings)]
        if self._seatings == 1:
            yield from self._play_seating(dealer, seatings[0])
            return
        by_deal = {name: [0] * self._deals for name in self.results}
        for seating in seatings:
            for names, played in self._play_seating(dealer, seating):
                block = blocks.unpack(played.block)
                for record in map(block.record, range(played.hands)):
                    for name, before, after in zip(names, record.stacks, record.finishing_stacks, strict=True):
                        by_deal[name][record.number - seating.first_hand] += after - before
                yield names, played
        for name, nets in by_deal.items():  # a sample is one deal, averaged over its seatings
            self.results[name].rate = WinRate.of(nets, self._plan.stakes.big_blind * self._seatings)

    def _seating(self, rotation: int) -> Stint:
        seats = self._plan.seats
        # Stacks and cards stay with the seat. A new identity makes a new process, which remembers nothing.
        rotated = [
            structs.replace(bot, stack=seat.stack, identity=f"{bot.identity} {rotation}")
            for seat, bot in zip(seats, seats[rotation:] + seats[:rotation], strict=True)
        ]
        return structs.replace(self._plan, seats=rotated)

    def _play_seating(self, dealer: Dealer, seating: Stint) -> Iterator[tuple[list[str], Played]]:
        names = [seat.name for seat in seating.seats]
        loaded = dealer.play(structs.replace(seating, hands=0))
        for name, outcome in zip(names, loaded.outcomes, strict=True):
            if outcome.benched:
                raise LoadError(name, outcome)
        yield names, loaded
        dealt = 0
        while dealt < self._deals:
            played = dealer.play(
                structs.replace(
                    seating,
                    first_hand=seating.first_hand + dealt,
                    hands=min(self._deals - dealt, MAX_STINT_HANDS),
                    button=(seating.button + dealt) % len(names),
                )
            )
            dealt += played.hands
            self.hands += played.hands
            self.seconds += played.seconds
            self.sandboxed = played.sandboxed
            for name, outcome in zip(names, played.outcomes, strict=True):
                self.results[name].add(outcome)
                self.results[name].rate += outcome.tally.rate
            yield names, played


class LoadError(BadBotError):
    def __init__(self, name: str, outcome: Outcome) -> None:
        super().__init__(f"does not load: {outcome.benched}", "".join(note.text for note in outcome.notes))
        self.name = name
