"""Statistics as CSV: a row for each Version."""

import csv
import io
from collections.abc import Iterable, Iterator

from dealer.orders import FAULTS
from histories.selection import Selection
from histories.statistics import Figures, Rate, Report, summaries
from submissions.models import Player

PLAIN = ("adjusted_big_blinds", "vpip", "pfr", "three_bet", "af", "wtsd", "wsd", "median_ms", "p99_ms", "worst_ms")
RATES = ("bb_per_100", "low", "high", "adjusted_bb_per_100", "adjusted_low", "adjusted_high")
HEADER = ("player", "owner", "version", "hands", "net", *RATES, *PLAIN, *FAULTS)


def line(cells: Iterable[object]) -> str:
    csv.writer(text := io.StringIO()).writerow(map(_cell, cells))
    return text.getvalue()


def _cell(value: object) -> object:
    if isinstance(value, str) and value.lstrip().startswith(("=", "+", "-", "@")):
        return f"'{value}"  # or a spreadsheet would run it as a formula
    return round(value, 4) if isinstance(value, float) else value


def _rate(rate: Rate) -> tuple[float | None, ...]:
    return rate.bb_per_100, *(rate.ci95 or (None, None))


def lines(selection: Selection) -> Iterator[str]:
    yield line(HEADER)
    rows = summaries(selection)
    groups = list(rows.values_list("player", "version", "version__number").order_by("player", "version").distinct())
    players = Player.objects.select_related("owner").in_bulk({player for player, _, _ in groups})
    for player_id, version_id, number in groups:
        player = players[player_id]
        figures = Figures.of(Report(rows.filter(player=player_id, version=version_id)).tally)
        numbers = *_rate(figures.actual), *_rate(figures.adjusted), *(getattr(figures, name) for name in PLAIN)
        yield line([str(player), player.author, number, figures.hands, figures.net, *numbers, *figures.faults.values()])
