"""Entering an event, and which Version plays in it."""

from typing import NamedTuple

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from accounts.errors import RefusedError
from dealer.errors import BadBotError, HostError
from dealer.orders import Program
from dealer.sources import Source
from submissions import code
from submissions.models import Player, Version
from tables.eligibility import Facts
from tournaments import purse
from tournaments.models import MAX_ENTRANTS, Entry, Event

NO_BOT, UNCHECKED = "No working bot", "Its bot is waiting for its check"
FORFEIT = Source("bot.py", {"bot.py": b"def bet(state):\n    return -1\n"})


def entries(event: Event) -> QuerySet[Entry]:
    return event.entries.select_related("player__owner", "version").order_by("pk")


def contenders(event: Event) -> list[Entry]:
    """With what the standings show of each, because whole rows take twice as long to read."""
    own = ("event", "prize", "bust_round", "bust_stack")
    shown = ("player__name", "player__owner__username", "player__owner__display_name", "version__number")
    return list(entries(event).filter(playing=True, disqualified="").only(*own, *shown))


@transaction.atomic
def enter(event: Event, player: Player) -> Entry:
    event = Event.locked().get(pk=event.pk)
    if event.state != Event.State.ANNOUNCED:
        raise RefusedError(f"{event} takes no more entries: it is {event.state}.")
    if player.retired or (player.owner and not player.owner.is_active):
        raise RefusedError(f"{player} is retired, or its owner is suspended.")
    if player.is_person and event.format != Event.Format.FREEZEOUT:
        raise RefusedError("People can play only in a freezeout.")
    entered = [entry.player for entry in entries(event)]
    if len(entered) >= MAX_ENTRANTS:
        raise RefusedError(f"An event may have {MAX_ENTRANTS} entrants.")
    if player in entered:
        raise RefusedError(f"{player} is entered already.")
    if clash := clashes([*entered, player]).get(player):
        raise RefusedError(clash)
    entry = event.entries.create(player=player)
    Event.objects.filter(pk=event.pk).update(frozen=False)  # so that a late entry gets its Version too
    purse.charge(entry)
    return entry


def clashes(players: list[Player]) -> dict[Player, str]:
    """Those that have a person in common with an earlier one. Teams can change after they have entered."""
    facts, seen, found = Facts(players), dict[int, Player](), {}
    for player in players:
        for person in facts.insiders(player):
            if (other := seen.setdefault(person, player)) != player:
                found[player] = f"{player} and {other} have a person in common, and a team enters one Player."
    return found


@transaction.atomic
def withdraw(entry: Entry) -> None:
    if not Event.locked().filter(pk=entry.event_id, state=Event.State.ANNOUNCED):
        raise RefusedError("The event has started.")
    for current in Entry.objects.filter(pk=entry.pk):
        purse.refund(current)
        current.delete()


def in_time(event: Event) -> QuerySet[Version]:
    """The entrants' Versions that were received by the deadline."""
    versions = Version.objects.filter(player__in=event.entries.values("player"))
    return versions.filter(created__lte=event.deadline) if event.deadline else versions


def undecided(event: Event) -> QuerySet[Version]:
    return in_time(event).filter(status__in=[Version.Status.CHECKING, Version.Status.HELD])


def candidates(event: Event) -> dict[int, Version]:
    """By Player: the Version that would be frozen now."""
    passed = in_time(event).filter(status=Version.Status.PASSED).defer("details").order_by("number")
    return {version.player_id: version for version in passed}


def freeze(event: Event) -> None:
    """Once the deadline has passed, and whatever came in time has been checked."""
    if event.frozen or not event.deadline or timezone.now() < event.deadline or undecided(event).exists():
        return
    chosen = candidates(event)
    for entry in event.entries.filter(version=None):
        Entry.objects.filter(pk=entry.pk).update(version=chosen.get(entry.player_id))
    event.frozen = True
    event.save(update_fields=["frozen"])


def _is_shut_out(player: Player) -> bool:
    return bool(player.barred or (player.owner and not player.owner.is_active))


def trouble(entry: Entry, version: Version | None) -> str:
    """Why the entry would not play with this Version; empty if it would."""
    if entry.disqualified:
        return f"Disqualified: {entry.disqualified}"
    if _is_shut_out(entry.player):
        return "Benched or suspended by an admin"
    works = entry.player.is_person or (version and version.status == Version.Status.PASSED)
    return "" if works else NO_BOT


class Readiness(NamedTuple):
    entry: Entry
    version: Version | None
    trouble: str


def readiness(event: Event) -> list[Readiness]:
    """Of an event that has not begun, with those in trouble first."""
    entered = list(entries(event))
    chosen = {} if event.frozen else candidates(event)
    pending = set(undecided(event).values_list("player", flat=True))
    clashing = clashes([entry.player for entry in entered if not entry.disqualified])
    found = []
    for entry in entered:
        why = trouble(entry, version := entry.version or chosen.get(entry.player_id))
        if why == NO_BOT and entry.player_id in pending:
            why = UNCHECKED
        found.append(Readiness(entry, version, clashing.get(entry.player, why)))
    return sorted(found, key=lambda each: not each.trouble)


def left_out(event: Event) -> list[Readiness]:
    """Of an event that has begun: the entries that its standings lack."""
    return [
        Readiness(entry, entry.version, trouble(entry, None) if entry.disqualified else "Not ready at the start")
        for entry in entries(event).exclude(playing=True, disqualified="")
    ]


def program(version: Version, last_try: bool = True) -> Program:
    """A Version that can no longer run keeps its seat, and checks or folds."""
    try:
        if version.status == Version.Status.PASSED and not _is_shut_out(version.player):
            return code.program(version)
    except BadBotError as error:
        if not last_try:  # it has been built before, so the machine is the likelier culprit
            raise HostError(f"{version} could not be built again: {error}") from error
    return code.builds().of_source(FORFEIT, trusted=True)
