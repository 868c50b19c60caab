"""The geometry of the winnings graph and the starting-hand grid. Templates draw them."""

import math
from itertools import accumulate
from typing import NamedTuple

from histories.statistics import Rate, Report
from holdem import tally
from holdem.cards import RANKS
from holdem.tally import Tally
from holdem.winrate import WinRate

POINTS = 400
NAME_WIDTH = 9  # percent of a phone's plot that a Version's name covers
SERIES = {"without": "Without showdown", "showdown": "At showdown", "adjusted": "All-in adjusted", "actual": "Actual"}


class Graph(NamedTuple):
    """Positions are percentages of the plot, from its top left."""

    lines: list[tuple[str, str, str, float]]  # the class, the label, the points and the last value
    levels: list[tuple[str, float]]
    versions: list[tuple[str, str]]  # where each starts, and its name if there is room
    hands: int


def winnings(report: Report) -> Graph | None:
    if not (curve := tally.thin(report.curve, POINTS)):
        return None
    hands, actual, adjusted, showdown = (list(accumulate(column, initial=0)) for column in zip(*curve, strict=True))
    without = [total - part for total, part in zip(actual, showdown, strict=True)]
    series = dict(zip(SERIES, (without, showdown, adjusted, actual), strict=True))
    low, high = min(map(min, series.values())), max(map(max, series.values()))
    step = _round_step(max(high - low, 1) / 4)
    levels = [step * level for level in range(math.floor(low / step), math.floor(high / step) + 2)]

    def down(value: float) -> float:
        return 100 * (levels[-1] - value) / (levels[-1] - levels[0])

    def points(values: list[float]) -> str:
        return " ".join(
            f"{100 * at / hands[-1]:.2f},{down(value):.2f}" for at, value in zip(hands, values, strict=True)
        )

    return Graph(
        [(name, SERIES[name], points(values), values[-1]) for name, values in series.items()],
        [(f"{down(level):.2f}", level) for level in levels],
        version_marks([(100 * at / hands[-1], number) for (_, number), at in report.new_versions.items()]),
        hands[-1],
    )


def version_marks(starts: list[tuple[float, int]]) -> list[tuple[str, str]]:
    """Where names would overlap, the newest Version keeps its own."""
    marks, next_name = [], math.inf
    for at, number in sorted(starts, reverse=True):
        if fits := at + NAME_WIDTH <= next_name:
            next_name = at
        marks.append((f"{at:.2f}", f"v{number}" if fits else ""))
    return marks[::-1]


def _round_step(least: float) -> float:
    power: float = 10 ** math.floor(math.log10(least))
    return max(1, next(power * digit for digit in (1, 2, 5, 10) if power * digit >= least))


class Cell(NamedTuple):
    holding: str
    played: float | None
    rate: Rate

    @property
    def earns(self) -> float | None:
        return self.rate.bb_per_100 / 100 if self.rate.hands else None

    @property
    def shade(self) -> str:
        if self.played is None:
            return ""
        return f"{'gain' if self.rate.bb_per_100 >= 0 else 'loss'}-{math.ceil(3 * self.played)}"


def starting_hands(counted: Tally) -> list[list[Cell]]:
    """Pairs on the diagonal, and suited hands above it."""
    ranks = RANKS[::-1]

    def cell(row: int, column: int) -> Cell:
        name = ranks[min(row, column)] + ranks[max(row, column)] + ("" if row == column else "so"[row > column])
        rate = counted.by_holding.get(name, WinRate())
        return Cell(name, counted.played_holding.get(name, 0) / rate.samples if rate.samples else None, Rate.of(rate))

    return [[cell(row, column) for column in range(13)] for row in range(13)]
