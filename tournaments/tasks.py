from functools import partial

from celery import shared_task
from django.db.models import Q, QuerySet
from django.utils import timezone

from jobs import disk, leases
from tables.models import Table
from tournaments import matches, organising
from tournaments.freezeout import Freezeout
from tournaments.models import Event

WAKE_UPS = 8  # at each tick. A slot that has a match finds its next by itself.


@shared_task
def play_a_match() -> None:
    """It names no match, so that a backlog lives in the database, where it can be reordered and cancelled."""
    for pk in [] if disk.is_low() else matches.next_in_turn():
        if leases.work_on(matches.playable(), pk, partial(matches.play, pk)):
            wake_matches(1)
            return


def wake_matches(most: int = WAKE_UPS) -> None:
    for _ in leases.unleased(matches.playable()).values("pk")[:most]:
        play_a_match.apply_async(expires=2)


def _freezeouts() -> QuerySet[Event]:
    """Those that are under way, or were cancelled and still have tables to close."""
    under_way = Q(state__in=[Event.State.RUNNING, Event.State.PAUSED])
    with_tables = Q(pk__in=Event.objects.filter(games__table__state=Table.State.OPEN).values("pk"))
    return Event.objects.filter(under_way | with_tables, format=Event.Format.FREEZEOUT)


@shared_task
def run_freezeout(event_id: int) -> None:
    leases.work_on(_freezeouts(), event_id, lambda lease: Freezeout(event_id, lease).run())


@shared_task
def tick() -> None:
    to_freeze = Q(state=Event.State.ANNOUNCED, frozen=False, deadline__lte=timezone.now())
    may_end = Q(state=Event.State.RUNNING, format=Event.Format.ROUND_ROBIN)
    for event in Event.objects.filter(to_freeze | may_end | Q(state=Event.State.STARTING)):
        organising.advance(event)
    leases.wake(_freezeouts(), run_freezeout.delay)
    wake_matches()
