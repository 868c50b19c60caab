"""Adding up summaries. No hand is read for a statistic."""

from collections.abc import Iterable
from datetime import timedelta
from functools import cached_property
from typing import NamedTuple

from django.db.models import Q, QuerySet, Sum
from django.utils import timezone
from msgspec import Struct, msgpack

from dealer.orders import FAULTS
from histories import rollups
from histories.models import Game, Summary
from histories.selection import Selection
from holdem.tally import Extreme, Segment, Tally, extremes
from holdem.winrate import WinRate
from submissions.models import Player

PERIODS = {"day": "Today", "week": "Last 7 days", "all": "All time"}
RANKED_FROM_HANDS = 500


def summaries(selection: Selection) -> QuerySet[Summary]:
    """Only whose hands, when and at what stakes can be chosen: the other filters need the hands themselves."""
    if selection.game:
        rows = Summary.objects.filter(Q(kind=selection.kind) if selection.kind else Q(), game__hidden=False)
    else:
        rows = rollups.covering(selection.since, selection.until).filter(kind=selection.kind or Game.Kind.CASH)
    if selection.user:
        rows = rows.filter(player__in=selection.user.players.all())
    return rows.filter(Q(stakes=selection.stakes) if selection.stakes else Q(), **selection.lookups)


class Report:
    def __init__(self, rows: QuerySet[Summary]) -> None:
        self.tally = Tally()
        self.curve: list[Segment] = []
        self.new_versions: dict[tuple[int, int], int] = {}  # by Player and number: the hands played before it
        self._extremes: list[Extreme] = []
        columns = rows.order_by("day", "pk").values_list("tally", "player", "version__number")
        for packed, player_id, number in columns.iterator():
            tally = msgpack.decode(packed, type=Tally)
            if number:
                self.new_versions.setdefault((player_id, number), self.tally.rate.samples)
            self.curve += tally.curve
            self._extremes += tally.extremes
            tally.curve, tally.extremes = [], []
            self.tally.add(tally)

    @cached_property
    def _biggest(self) -> list[tuple[Extreme, Game]]:
        """Of the hands that are still kept."""
        first_kept = dict(Game.objects.filter(first_kept__gt=1).values_list("pk", "first_kept"))
        found = extremes(each for each in self._extremes if each.hand >= first_kept.get(each.game_id, 1))
        games = Game.objects.in_bulk({each.game_id for each in found})
        return [(each, games[each.game_id]) for each in found]

    @property
    def biggest_losses(self) -> list[tuple[Extreme, Game]]:
        return [(each, game) for each, game in self._biggest if each.big_blinds < 0]

    @property
    def biggest_wins(self) -> list[tuple[Extreme, Game]]:
        return [(each, game) for each, game in reversed(self._biggest) if each.big_blinds > 0]


class Rate(Struct):
    hands: int
    bb_per_100: float
    ci95: tuple[float, float] | None

    @classmethod
    def of(cls, rate: WinRate) -> "Rate":
        return cls(rate.samples, rate.bb_per_100, rate.interval)


class Figures(Struct):
    """All that anyone may know of a tally. Shares run from 0 to 1, and are None with nothing to divide by."""

    hands: int
    net: int
    actual: Rate
    adjusted: Rate
    adjusted_big_blinds: float
    vpip: float | None
    pfr: float | None
    three_bet: float | None
    af: float | None
    wtsd: float | None
    wsd: float | None
    median_ms: float | None
    p99_ms: float | None
    worst_ms: float | None
    faults: dict[str, int]

    @classmethod
    def of(cls, tally: Tally) -> "Figures":
        times = [None if (micros := tally.time_at(share)) is None else micros / 1000 for share in (0.5, 0.99, 1)]
        return cls(
            hands=tally.rate.samples,
            net=tally.counts.get("net", 0),
            actual=Rate.of(tally.rate),
            adjusted=Rate.of(tally.adjusted),
            adjusted_big_blinds=tally.adjusted.total,
            vpip=tally.share("vpip", "preflop_hands"),
            pfr=tally.share("pfr", "preflop_hands"),
            three_bet=tally.share("three_bets", "three_bet_chances"),
            af=tally.share("bets_and_raises", "calls"),
            wtsd=tally.share("showdowns", "flops"),
            wsd=tally.share("showdowns_won", "showdowns"),
            median_ms=times[0],
            p99_ms=times[1],
            worst_ms=times[2],
            faults={fault: tally.counts.get(fault, 0) for fault in FAULTS},
        )


def opponents(tally: Tally) -> list[tuple[Player, Rate]]:
    """Those met most often first."""
    players = Player.objects.select_related("owner").in_bulk(map(int, tally.by_opponent))
    rates = [(players[int(key)], Rate.of(rate)) for key, rate in tally.by_opponent.items()]
    return sorted(rates, key=lambda pair: -pair[1].hands)


class Result(NamedTuple):
    net: int
    actual: Rate
    adjusted: Rate


def results_by(column: str, rows: QuerySet[Summary]) -> dict[int, Result]:
    """Sums that the database can do."""
    sums = map(Sum, ("hands", "net", "total", "squares", "adjusted_total", "adjusted_squares"))
    return {
        key: Result(int(net), Rate.of(WinRate(int(hands), *rest[:2])), Rate.of(WinRate(int(hands), *rest[2:])))
        for key, hands, net, *rest in rows.values_list(column).annotate(*sums)
    }


class Place(NamedTuple):
    player: Player
    result: Result


class Leaderboard(NamedTuple):
    ranked: list[Place]
    provisional: list[Place]


def leaderboard(period: str) -> Leaderboard:
    """By the low end of the interval, so that luck in a few hands does not top it."""
    since = {"day": timezone.localdate(), "week": timezone.localdate() - timedelta(6)}.get(period)
    results = results_by("player", summaries(Selection(since=since)))
    players = Player.objects.select_related("owner").in_bulk(results)
    places = [Place(players[pk], result) for pk, result in results.items()]
    enough = [place for place in places if place.result.adjusted.hands >= RANKED_FROM_HANDS]
    return Leaderboard(_ranked(enough), _ranked(p for p in places if p.result.adjusted.hands < RANKED_FROM_HANDS))


def _ranked(places: Iterable[Place]) -> list[Place]:
    return sorted(places, key=lambda place: -(place.result.adjusted.ci95 or [-float("inf")])[0])
