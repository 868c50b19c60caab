from celery import shared_task
from django.db.models import QuerySet

from histories import continuity, logs, rollups
from histories.models import Game
from jobs import disk, leases
from jobs.leases import Lease
from submissions import code
from submissions.tasks import wake_checks
from tables import schedule
from tables.lobby import Lobby
from tables.models import Room, Table
from tables.runner import Runner


@shared_task
def run_table(table_id: int) -> None:
    leases.work_on(Table.objects.all(), table_id, lambda lease: Runner(table_id, lease).run())


def occupied() -> QuerySet[Table]:
    """The tables that need a task of their own. An event runs its tables itself."""
    return Table.objects.filter(taken__isnull=False).exclude(game__kind=Game.Kind.TOURNAMENT)


def wake_tables() -> None:
    leases.wake(occupied(), run_table.delay)


def manage_room(lease: Lease) -> None:
    schedule.apply()
    Lobby(lease).run()


@shared_task
def tick() -> None:
    """Once a second: enqueue whatever is due or has lost its worker."""
    try:
        leases.work_on(Room.objects.all(), 1, manage_room)
    finally:
        wake_tables()
        wake_checks()


@shared_task
def tidy() -> None:
    logs.prune()
    code.prune_builds()
    rollups.roll_up()
    continuity.drop_old_hands()
    disk.sample()
