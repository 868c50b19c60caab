"""What admins tell the room. A table's task reads its row between hands, so a change there is the command."""

from datetime import timedelta

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import F
from django.utils import timezone

from accounts.errors import RefusedError
from accounts.models import User
from submissions.models import Player
from tables import assignments
from tables.models import Command, Seat, Standing, Table

AWAY = timedelta(minutes=10)
OPEN, PAUSED, CLOSED = Table.State.OPEN, Table.State.PAUSED, Table.State.CLOSED
# The states that each command applies in, what it changes, and what that means.
TABLE_COMMANDS: dict[str, tuple[list[str], dict[str, object], str]] = {
    "start": ([CLOSED], {"state": OPEN}, "It is open."),
    "pause": ([OPEN], {"state": PAUSED, "steps": 0}, "It pauses after the hand in play."),
    "step": ([PAUSED], {"steps": F("steps") + 1}, "It plays one hand."),
    "resume": ([PAUSED], {"state": OPEN, "steps": 0}, "It plays on."),
    "stop": ([OPEN, PAUSED], {"state": CLOSED}, "It closes after the hand in play, and everyone is cashed out."),
}


def _check_is_cash(table: Table) -> None:
    if not table.account_id:
        raise RefusedError("It is not a cash table.")


def _log(admin: User, text: str, outcome: str, **about: Table | Player) -> str:
    Command.objects.create(issued_by=admin, text=text[:300], outcome=outcome, **about)
    return outcome


@transaction.atomic
def command_table(admin: User, table: Table, verb: str) -> str:
    _check_is_cash(table)
    states, changes, outcome = TABLE_COMMANDS[verb]
    if not Table.objects.filter(pk=table.pk, state__in=states).update(**changes):
        raise RefusedError(f"It is {table.state}, and only a table that is {' or '.join(states)} can {verb}.")
    return _log(admin, f"{verb.capitalize()} {table}", outcome, table=table)


@transaction.atomic
def change_blinds(admin: User, table: Table, small_blind: int, big_blind: int, ante: int) -> str:
    _check_is_cash(table)
    changes = {"small_blind": small_blind, "big_blind": big_blind, "ante": ante, "small_bet": None, "big_bet": None}
    for name, value in changes.items():
        setattr(table, name, value)
    try:
        table.full_clean(exclude=[field.name for field in table._meta.fields if field.name not in changes])
    except ValidationError as error:
        raise RefusedError(" ".join(error.messages)) from None
    table.save(update_fields=list(changes))
    return _log(admin, f"Change the blinds at {table}", f"It plays {table.stakes} from the next hand.", table=table)


def assign(admin: User, player: Player, table: Table, seat: int | None = None) -> str:
    assignments.request(admin, player, table, seat)
    return f"It takes its seat at {table} between hands."


@transaction.atomic
def unseat(admin: User, player: Player) -> str:
    if not Seat.objects.at_cash_tables().filter(player=player).update(leaving=True):
        raise RefusedError("It has no seat at a cash table.")
    Standing.objects.update_or_create(player=player, defaults={"away_until": timezone.now() + AWAY})
    outcome = "It is cashed out after the hand in play, and stays out of the lobby for ten minutes."
    return _log(admin, f"Unseat {player}", outcome, player=player)


@transaction.atomic
def bench(admin: User, player: Player, why: str) -> str:
    Player.objects.filter(pk=player.pk).update(barred=why)
    return _log(admin, f"Bench {player}: {why}", "It plays no more until an admin brings it back.", player=player)


@transaction.atomic
def unbench(admin: User, player: Player) -> str:
    Player.objects.filter(pk=player.pk).update(barred="", benched="")
    return _log(admin, f"Bring back {player}", "It is back in the lobby.", player=player)
