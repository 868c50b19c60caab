"""An event's standings, worked out afresh from what has been played."""

from collections import Counter
from collections.abc import Iterator
from datetime import timedelta
from typing import NamedTuple

from django.db.models import Count, Min, Q
from django.utils import timezone

from histories.exports.spreadsheet import line
from holdem import freezeout, standings
from holdem.standings import Standing
from tournaments import entrants
from tournaments.models import Entry, Event, Match
from tournaments.round_robin import RoundRobin

RECENT = timedelta(minutes=2)
BLINDS_AT_THE_END = 20  # a freezeout tends to end when all its chips come to this many big blinds


class Row(NamedTuple):
    entry: Entry
    place: int | None  # None while it is still in a freezeout
    tied: bool = False
    bankroll: Standing | None = None
    run_off: Standing | None = None
    run_off_tied: bool = False
    stack: int = 0


def _round_robin_rows(event: Event) -> list[Row]:
    table = RoundRobin(event)
    totals, run_off = standings.total_bankroll(table.results), standings.instant_run_off(table.results)
    sharing, sharing_run_off = (Counter(each.place for each in ranking) for ranking in (totals, run_off))
    by_entrant = {each.entrant: each for each in run_off}
    return [
        Row(
            table.entries[total.entrant],
            total.place,
            sharing[total.place] > 1,
            total,
            other,
            sharing_run_off[other.place] > 1,
        )
        for total in totals
        for other in [by_entrant[total.entrant]]
    ]


def _freezeout_rows(event: Event) -> list[Row]:
    entries = entrants.contenders(event)
    stacks = dict(event.seats().values_list("player", "stack"))
    still_in = [entry for entry in entries if entry.bust_round is None]
    busts = {entry: (entry.bust_round, entry.bust_stack) for entry in entries if entry.bust_round is not None}
    places = freezeout.places(busts, len(still_in))
    winner = 1 if event.state == Event.State.FINISHED else None
    rows = [Row(entry, winner, stack=stacks.get(entry.player_id, 0)) for entry in still_in]
    rows += [Row(entry, place, list(places.values()).count(place) > 1) for entry, place in places.items()]
    return sorted(rows, key=lambda row: (row.place or 0, -row.stack))


def rows(event: Event) -> list[Row]:
    return _freezeout_rows(event) if event.format == Event.Format.FREEZEOUT else _round_robin_rows(event)


def as_csv(event: Event) -> Iterator[str]:
    figures = ["big_blinds", "low", "high", "run_off_place"] if event.format == Event.Format.ROUND_ROBIN else ["hands"]
    yield line(["place", "tied", "player", "owner", "version", *figures, "prize"])
    for entry, place, tied, total, run_off, *_ in rows(event):
        values: list[object] = [entry.bust_round or event.rounds]
        if total and run_off:
            values = [total.won, total.won - total.margin, total.won + total.margin, run_off.place]
        version = entry.version and entry.version.number
        yield line(
            [place, "yes" if tied else "no", str(entry.player), entry.player.author, version, *values, entry.prize]
        )


class Progress(NamedTuple):
    done: int
    total: int
    left: timedelta | None


def progress(event: Event) -> Progress:
    """In matches, or in Players knocked out."""
    now, running = timezone.now(), event.state == Event.State.RUNNING
    if event.format == Event.Format.FREEZEOUT:
        entries, probe = entrants.contenders(event), Event(blinds=event.blinds, limit=event.limit, level=event.level)
        while BLINDS_AT_THE_END * probe.stakes.big_blind < len(entries) * event.stack:
            probe.level += 1
        rounds = event.level_ends - event.rounds + (probe.level - event.level) * event.level_hands
        left = (now - event.started) * rounds / event.rounds if running and event.started and event.rounds else None
        return Progress(sum(entry.bust_round is not None for entry in entries), len(entries) - 1, left)
    recent = Q(finished__gt=now - RECENT)
    counts = event.matches.exclude(status=Match.Status.CANCELLED).aggregate(
        total=Count("pk"),
        done=Count("finished"),
        recent=Count("pk", filter=recent),
        since=Min("finished", filter=recent),
    )
    to_play, gaps = counts["total"] - counts["done"], counts["recent"] - 1
    left = (now - counts["since"]) * to_play / gaps if running and gaps > 0 else None
    return Progress(counts["done"], counts["total"], left)


def knockouts(event: Event) -> list[int]:
    """The hands of a finished freezeout's final table in which someone busts. It played in every round to the last."""
    assert event.final_table
    offset = event.final_table.game.hands - event.rounds
    rounds = event.entries.filter(bust_round__gte=event.final_from - offset).values_list("bust_round", flat=True)
    return sorted({number + offset for number in rounds if number})
