"""One player's statistics over some hands. Tallies add up, so hands are counted only once."""

from bisect import bisect_left
from collections.abc import Iterable
from itertools import accumulate, pairwise
from typing import Any, NamedTuple

from msgspec import Struct

from holdem.winrate import WinRate

CURVE_SEGMENTS = 60
EXTREMES = 10


class Segment(NamedTuple):
    """Some consecutive hands of a winnings graph, in big blinds."""

    hands: int
    net: float
    adjusted: float
    at_showdown: float


class Extreme(NamedTuple):
    """One of the biggest losses or wins."""

    big_blinds: float
    hand: int
    game_id: int = 0  # which a dealer does not know


class Tally(Struct):
    """Stored in the database: a new field needs a default, and a name never changes."""

    counts: dict[str, int] = {}  # see `counting.COUNTS`
    rate: WinRate = WinRate()
    adjusted: WinRate = WinRate()  # with each all-in paid at its equity
    by_position: dict[str, WinRate] = {}
    by_opponent: dict[str, WinRate] = {}  # what was won from, or lost to, each
    times: dict[int, int] = {}  # decisions by microseconds, rounded up to two digits
    curve: list[Segment] = []
    extremes: list[Extreme] = []
    # These two tell of hidden cards.
    by_holding: dict[str, WinRate] = {}
    played_holding: dict[str, int] = {}

    def add(self, later: "Tally", segments: int = CURVE_SEGMENTS) -> None:
        self.rate += later.rate
        self.adjusted += later.adjusted
        for name in ("counts", "by_position", "by_opponent", "times", "by_holding", "played_holding"):
            ours: dict[Any, Any] = getattr(self, name)
            for key, value in getattr(later, name).items():
                ours[key] = ours[key] + value if key in ours else value
        self.curve = thin(self.curve + later.curve, segments)
        self.extremes = extremes(self.extremes + later.extremes)

    def share(self, part: str, whole: str) -> float | None:
        return self.counts.get(part, 0) / self.counts[whole] if self.counts.get(whole) else None

    def time_at(self, quantile: float) -> int | None:
        """The microseconds within which this share of the decisions were made."""
        micros = sorted(self.times)
        within = list(accumulate(self.times[each] for each in micros))
        return next((each for each, count in zip(micros, within, strict=True) if count >= quantile * within[-1]), None)


def thin(curve: list[Segment], most: int) -> list[Segment]:
    """Join neighbouring segments, once there are more than `most`, into about half as many."""
    if len(curve) <= most:
        return curve
    columns = list(zip(*curve, strict=True))
    hands = list(accumulate(columns[0]))
    parts = most // 2
    ends = sorted({bisect_left(hands, hands[-1] * part // parts) + 1 for part in range(1, parts + 1)})
    return [Segment(*(sum(column[start:end]) for column in columns)) for start, end in pairwise([0, *ends])]


def extremes(results: Iterable[Extreme]) -> list[Extreme]:
    """From the biggest loss to the biggest win."""
    ordered = sorted(results)
    return [loss for loss in ordered[:EXTREMES] if loss[0] < 0] + [win for win in ordered[-EXTREMES:] if win[0] > 0]
