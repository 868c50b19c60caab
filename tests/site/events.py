"""Events that tests drive by hand."""

from jobs import leases
from submissions import house
from tests.site import room
from tournaments import entrants, matches, organising, tasks
from tournaments.freezeout import Freezeout
from tournaments.models import Event


def announce(players=(), **fields):
    event = Event.objects.create(**{"name": "Cup", "leg_hands": 20, "pace": None} | fields)
    for player in players:
        entrants.enter(event, player)
    return event


def start(players=(), **fields):
    organising.start(event := announce(players, **fields))
    tasks.tick()
    event.refresh_from_db()
    return event


def play_matches():
    house.set_up()
    while matches.next_in_turn():
        tasks.play_a_match()
    tasks.tick()


def play_rounds(event, rounds=10_000):
    def job(lease):
        running = Freezeout(event.pk, lease)
        try:
            for _ in range(rounds):
                if not running.step():
                    break
        finally:
            running.close()

    room.settle() if not event.rounds else None
    leases.work_on(Event.objects.all(), event.pk, job)
    event.refresh_from_db()
