"""Playing one match on a worker, and choosing which comes next."""

import threading
from collections import Counter
from collections.abc import Iterator
from itertools import chain

import msgspec
from django.db.models import F, QuerySet
from django.db.models.functions import Now
from django.utils import timezone

from dealer import comparison, match
from dealer.client import Dealer
from dealer.match import Part, Seatings
from dealer.orders import Program, Seat, Stint
from dealer.scores import Scores
from histories.models import Game
from histories.recorder import Participant, Recorder
from histories.statistics import Rate
from holdem import deck
from jobs import leases
from jobs.leases import Lease
from submissions.models import Version
from tournaments import entrants
from tournaments.models import Event, Match

ALIASES = ("north", "south")
LOG_BYTES_A_STINT = 4096
BUILD_TRIES = 3

_slot = threading.local()


def playable() -> QuerySet[Match]:
    return Match.objects.filter(status=Match.Status.WAITING).exclude(event__state=Event.State.PAUSED)


def next_in_turn() -> list[int]:
    """The matches to try for, in order. Users and events share the workers evenly, and a user has one at a time."""
    free = leases.unleased(playable()).order_by("attempt", "pk")  # one that keeps failing does not block the rest
    busy = Counter[tuple[int | None, int | None]](
        playable().filter(lease_ends__gte=Now()).values_list("event", "requested_by")
    )
    # Only each user's first, or slots that ask at the same moment would take one each.
    firsts: dict[int, int] = {}
    for pk, user in free.filter(event=None).values_list("pk", "requested_by"):
        firsts.setdefault(user, pk)
    tests = [pk for user, pk in firsts.items() if not busy[None, user]]
    queues = [(sum(count for (event, _), count in busy.items() if not event), tests[:5])]
    for event in Event.objects.filter(state=Event.State.RUNNING).values_list("pk", flat=True):
        queues.append((busy[event, None], list(free.filter(event=event).values_list("pk", flat=True)[:5])))
    return [pk for _, pks in sorted(queues, key=lambda queue: queue[0]) for pk in pks]


def play(match_id: int, lease: Lease) -> None:
    lease.renew(attempt=F("attempt") + 1, progress=0)  # a match lost to the host is played again, with new deals
    row = Match.objects.select_related("event", "newer__player__owner").get(pk=match_id)
    lineup, label = row.lineup(), f"match {row.pk} attempt {row.attempt}"
    plan = _plan(row, lineup, deck.derive(bytes((row.event or row).key), label))
    runs = [(lineup, match.seatings(plan, row.duplicate))]
    if row.newer:
        old, new = comparison.seatings(plan, _program(row, row.newer))
        runs = [(lineup, old), ([row.newer, *lineup[1:]], new)]
    played = [_play_seatings(seatings, lease) for _, seatings in runs]
    outcome = _outcome(plan, played)
    with lease.commit(status=Match.Status.DONE, finished=timezone.now(), **outcome):
        games = [_store(row, versions, run, label) for (versions, _), run in zip(runs, played, strict=True)]
        Match.objects.filter(pk=row.pk).update(games=games)


def _program(row: Match, version: Version) -> Program:
    return entrants.program(version, last_try=row.attempt >= BUILD_TRIES)


def _plan(row: Match, lineup: list[Version], key: bytes) -> Stint:
    names = ALIASES if row.event else [str(version.player) for version in lineup]
    seats = [
        Seat(name, _program(row, version), row.stack, identity=str(version.player_id))
        for name, version in zip(names, lineup, strict=True)
    ]
    # Test games have the default bank too, so that a slow bot cannot hold a worker for long.
    seconds = row.event.time_bank if row.event else Event().time_bank
    bank = seconds * max(row.hands / (len(seats) if row.duplicate else 1), 0 if row.event else 1000) / 1000
    return Stint(
        key, row.levels[0], seats, 1, row.hands, clock_ms=row.clock, log_bytes=LOG_BYTES_A_STINT, time_bank=bank
    )


def _play_seatings(seatings: list[Stint], lease: Lease) -> Seatings:
    """On this thread's dealer, which is kept from match to match because it is slow to start."""
    dealer, _slot.dealer = getattr(_slot, "dealer", None) or Dealer(), None
    lease.on_loss = dealer.kill
    try:
        played = [list(_with_progress(match.play_seating(dealer, seating), lease)) for seating in seatings]
        dealer.play(msgspec.structs.replace(seatings[0], seats=[], hands=0))  # which ends the bots
    except BaseException as error:
        dealer.__exit__(error)
        raise
    _slot.dealer, lease.on_loss = dealer, lambda: None
    return played


def _with_progress(parts: Iterator[Part], lease: Lease) -> Iterator[Part]:
    for part in parts:
        yield part
        if part.played.hands:
            lease.renew(progress=F("progress") + part.played.hands)


def _outcome(plan: Stint, played: list[Seatings]) -> dict[str, object]:
    scores = list(map(Scores, played))
    seats = [list(each.values()) for each in scores]
    described = [
        {"net": each.net, "actual": Rate.of(each.rate()), "adjusted": Rate.of(each.rate(adjusted=True))}
        | {"faults": each.faults, "benched": bool(each.benched)}
        for each in (seats[0] if len(seats) == 1 else [run[0] for run in seats])
    ]
    result: dict[str, object] = {"seats": described}
    if len(played) == 2:
        compared = comparison.compare(plan, *played)
        result |= {"answer": compared.answer, "difference": Rate.of(compared.difference)}
        result |= {"differing_hands": compared.forked_hands, "largest_differences": compared.forks}
    rate = seats[0][0].rate()
    per_sample = scores[0].hands / rate.samples
    return {
        "result": msgspec.to_builtins(result),
        "won": rate.total * per_sample,
        "variance": rate.variance * rate.samples * per_sample**2,
    }


def _store(row: Match, lineup: list[Version], seatings: Seatings, label: str) -> int:
    game = Game(kind=Game.Kind.TEST, title=str(row), duplicate=row.duplicate, page=row.get_absolute_url())
    if row.event:
        game.kind, game.title, game.hidden = Game.Kind.TOURNAMENT, f"{row.event}, match {row.pk}", row.event.hidden
    game.save()
    if row.event:
        row.event.games.add(game)
    recorder, versions = Recorder(game.pk), {str(version.player_id): version for version in lineup}
    for stint, played in chain(*seatings):
        participants = [
            Participant(int(seat.identity), versions[seat.identity].pk, number, seat.name if row.event else "")
            for number, seat in enumerate(stint.seats, 1)
        ]
        recorder.record(stint, participants, played, label if row.event else "")
    return game.pk
