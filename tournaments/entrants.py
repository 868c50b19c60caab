"""Entering an event, and which Version plays in it."""

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from accounts.errors import RefusedError
from dealer.errors import BadBotError
from dealer.orders import Program
from dealer.sources import Source
from submissions import code
from submissions.models import Player, Version
from tables.eligibility import Facts
from tournaments import purse
from tournaments.models import MAX_ENTRANTS, Entry, Event

FORFEIT = Source("bot.py", {"bot.py": b"def bet(state):\n    return -1\n"})


def entries(event: Event) -> QuerySet[Entry]:
    return event.entries.select_related("player__owner", "version").order_by("pk")


def contenders(event: Event) -> list[Entry]:
    return list(entries(event).filter(playing=True, disqualified=""))


@transaction.atomic
def enter(event: Event, player: Player) -> Entry:
    event = Event.objects.select_for_update().get(pk=event.pk)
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
    check_teams([*entered, player])
    entry = event.entries.create(player=player)
    Event.objects.filter(pk=event.pk).update(frozen=False)  # so that a late entry gets its Version too
    purse.charge(entry)
    return entry


def check_teams(players: list[Player]) -> None:
    facts, seen = Facts(players), dict[int, Player]()
    for player in players:
        for person in facts.insiders(player):
            if (other := seen.setdefault(person, player)) != player:
                raise RefusedError(f"{player} and {other} have a person in common, and a team enters one Player.")


@transaction.atomic
def withdraw(entry: Entry) -> None:
    if not Event.objects.select_for_update().filter(pk=entry.event_id, state=Event.State.ANNOUNCED):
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


def trouble(entry: Entry, version: Version | None) -> str:
    """Why the entry would not play with this Version; empty if it would."""
    player = entry.player
    if entry.disqualified:
        return f"Disqualified: {entry.disqualified}"
    if player.barred or (player.owner and not player.owner.is_active):
        return "Benched or suspended by an admin"
    return "" if player.is_person or (version and version.status == Version.Status.PASSED) else "No working bot"


def program(version: Version) -> Program:
    """A Version that can no longer run keeps its seat, and checks or folds."""
    try:
        if version.status == Version.Status.PASSED and not version.player.barred:
            return code.program(version)
    except BadBotError:
        pass
    return code.builds().of_source(FORFEIT, trusted=True)
