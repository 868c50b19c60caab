"""An event's life, and what its organiser can do to it. Each command returns what it did."""

import contextlib
import random
from collections.abc import Iterator
from itertools import combinations

from django.db import transaction
from django.db.models import F
from django.utils import timezone

from accounts.errors import RefusedError
from submissions.models import Player, Version
from tables.models import Standing
from tournaments import entrants, purse, results
from tournaments.models import Entry, Event, Match

State = Event.State
UNDER_WAY = (State.STARTING, State.RUNNING, State.PAUSED)


@contextlib.contextmanager
def _locked(event: Event, *states: str) -> Iterator[Event]:
    with transaction.atomic():
        current = Event.locked().get(pk=event.pk)
        if current.state not in states:
            raise RefusedError(f"It is {current.state}, and this needs an event that is {' or '.join(states)}.")
        yield current


def _set(event: Event, **changes: object) -> None:
    Event.objects.filter(pk=event.pk).update(**changes)
    event.refresh_from_db(fields=list(changes))


def start(event: Event) -> str:
    with _locked(event, State.ANNOUNCED) as event:
        now = timezone.now()
        if event.deadline and now < event.deadline:
            raise RefusedError("Its submission deadline has not come. Wait for it, or move it.")
        ready = [each for each in entrants.readiness(event) if not each.entry.disqualified]
        players = [each.entry.player for each in ready]
        if clashing := entrants.clashes(players):
            raise RefusedError(" ".join(clashing.values()))
        if held := entrants.undecided(event).filter(status=Version.Status.HELD).first():
            raise RefusedError(f"{held} came in time and is waiting for approval. Approve or reject it first.")
        if sum(each.trouble in ("", entrants.UNCHECKED) for each in ready) < 2:
            raise RefusedError("It needs two entrants with working bots.")
        if event.format == Event.Format.FREEZEOUT:
            _hold(event, players)
        _set(event, state=State.STARTING, deadline=event.deadline or now, hidden=event.no_spoilers)
    return "It starts as soon as every Version that came in time has been checked."


def advance(event: Event) -> None:
    """What happens by itself: freezing the entries, beginning, and the end of a round robin."""
    with contextlib.suppress(RefusedError), _locked(event, State.ANNOUNCED, State.STARTING, State.RUNNING) as event:
        entrants.freeze(event)
        if event.state == State.STARTING and event.frozen:
            _begin(event)
        is_round_robin = event.state == State.RUNNING and event.format == Event.Format.ROUND_ROBIN
        if is_round_robin and not event.matches.filter(status=Match.Status.WAITING).exists():
            finish(event)


def _begin(event: Event) -> None:
    entries = list(entrants.entries(event))
    playing = [entry for entry in entries if not entrants.trouble(entry, entry.version)]
    if len(playing) < 2:  # the checks that it waited for have failed
        _set(event, state=State.ANNOUNCED, hidden=False)
        release(event)
        return
    for entry in set(entries) - set(playing):
        purse.refund(entry)
        release(event, player=entry.player_id)
    event.entries.filter(pk__in=[entry.pk for entry in playing]).update(playing=True)
    _set(event, state=State.RUNNING, started=timezone.now(), level_ends=event.level_hands)
    if event.format == Event.Format.ROUND_ROBIN:
        pairs = list(combinations([entry.version_id for entry in playing], 2))
        random.shuffle(pairs)  # so that the standings mean something from early on
        rules = {name: getattr(event, name) for name in ("limit", "blinds", "stack", "clock")}
        Match.objects.bulk_create(
            Match(event=event, versions=pair, hands=2 * event.leg_hands, **rules) for pair in pairs
        )


def _holder(event: Event) -> str:
    return f"{event} (event {event.pk})"  # events may share a name


def _hold(event: Event, players: list[Player]) -> None:
    """Keep them from the cash tables."""
    if busy := Standing.objects.filter(player__in=players).exclude(held_by="").first():
        raise RefusedError(f"{busy.player} is in {busy.held_by}.")
    for player in players:
        Standing.objects.update_or_create(player=player, defaults={"held_by": _holder(event)})


def release(event: Event, **only: int) -> None:
    """Let its Players go back to the cash tables."""
    Standing.objects.filter(held_by=_holder(event), **only).update(held_by="")


def finish(event: Event) -> None:
    _set(event, state=State.FINISHED)
    _conclude(event)


def _conclude(event: Event) -> None:
    """Prizes and a return to the cash tables would give the result away, so they wait for it to be revealed."""
    if event.state == State.FINISHED and not event.hidden:
        purse.pay_prizes(event, {row.entry.pk: row.place for row in results.rows(event) if row.place})
        release(event)


def pause(event: Event) -> str:
    with _locked(event, State.RUNNING) as event:
        _set(event, state=State.PAUSED)
    return "It pauses after the hands and matches in play."


def resume(event: Event) -> str:
    with _locked(event, State.PAUSED) as event:
        _set(event, state=State.RUNNING)
    return "It plays on."


def raise_blinds(event: Event) -> str:
    with _locked(event, State.RUNNING, State.PAUSED) as event:
        if event.format != Event.Format.FREEZEOUT:
            raise RefusedError("Only a freezeout's blinds rise.")
        _set(event, level=F("level") + 1, level_ends=F("rounds") + F("level_hands"))
    return f"It plays {event.stakes} from the next hand."


def cancel(event: Event) -> str:
    with _locked(event, State.ANNOUNCED, *UNDER_WAY) as event:
        _set(event, state=State.CANCELLED)
        event.matches.filter(status=Match.Status.WAITING).update(status=Match.Status.CANCELLED, lease="")
        for entry in event.entries.select_related("player__owner"):
            purse.refund(entry)
        release(event)
    return "It is cancelled, and every buy-in is refunded."


def disqualify(entry: Entry, why: str) -> str:
    with _locked(entry.event, State.ANNOUNCED, *UNDER_WAY, State.FINISHED) as event:
        Entry.objects.filter(pk=entry.pk).update(disqualified=why)
        waiting = event.matches.filter(status=Match.Status.WAITING)
        its_own = [pk for pk, versions in waiting.values_list("pk", "versions") if entry.version_id in versions]
        waiting.filter(pk__in=its_own).update(status=Match.Status.CANCELLED, lease="")
        _conclude(event)
    return "It is disqualified, and the standings are recomputed without it."


def reveal(event: Event) -> str:
    with _locked(event, State.FINISHED, State.CANCELLED) as event:
        was_hidden = event.hidden
        _set(event, hidden=False)
        event.games.update(hidden=False)
        if was_hidden:
            _conclude(event)
    return "Its results are public."


def open_cards(event: Event) -> str:
    with _locked(event, State.FINISHED) as event:
        reveal(event)
        _set(event, cards_open=True)
        event.games.update(cards_open=True)
    return "Its results, all its cards and its key are public."
