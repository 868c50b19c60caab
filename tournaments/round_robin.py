"""A round robin's finished matches as square tables, which stay quick with 20,000 of them."""

from collections.abc import Iterator, Sequence

import numpy as np
from django.db.models import TextField
from django.db.models.functions import Cast
from msgspec import json

from holdem.standings import Results
from holdem.winrate import Z_95
from tournaments import entrants
from tournaments.models import Event, Match

ROW = np.dtype([("pk", int), ("first", int), ("second", int), ("won", float), ("variance", float)])

Cell = tuple[int, int, int]  # the match or 0; bb/100; and its sign, or 0 if it could be luck


class RoundRobin:
    """`entries` gives each entrant its number in the tables."""

    def __init__(self, event: Event) -> None:
        self.entries = entrants.contenders(event)
        self.results = Results(size := len(self.entries))
        self._matches = np.zeros((size, size), int)
        self._hands = 2 * event.leg_hands
        numbers = {entry.version_id: number for number, entry in enumerate(self.entries)}
        # As text, because Django's decoding of JSON would take as long as all the rest.
        done = event.matches.filter(status=Match.Status.DONE).annotate(pair=Cast("versions", TextField()))
        counted = (
            (pk, numbers[one], numbers[other], won, variance)
            for pk, pair, won, variance in done.values_list("pk", "pair", "won", "variance")
            for one, other in [json.decode(pair)]
            if one in numbers and other in numbers
        )
        rows = np.fromiter(counted, ROW)  # one by one, since thousands of live objects set off the garbage collector
        first, second = rows["first"], rows["second"]
        self.results.add(first, second, rows["won"], rows["variance"])
        self._matches[first, second] = self._matches[second, first] = rows["pk"]

    def cells(self, order: Sequence[int]) -> Iterator[Iterator[Cell]]:
        """The cross-table's rows, with rows and columns in this order."""
        won, variance = self.results.won, self.results.variance
        rates, signs = np.rint(100 * won / self._hands), np.sign(won) * (won**2 > Z_95**2 * variance)
        tables = (table[np.ix_(order, order)].astype(int).tolist() for table in (self._matches, rates, signs))
        return (zip(*row, strict=True) for row in zip(*tables, strict=True))
