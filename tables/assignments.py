"""Seating a Player where an admin wants it. That may have to wait for a hand or two to end."""

from django.db import transaction

from accounts.errors import RefusedError
from accounts.models import User
from jobs.leases import Lease
from submissions.models import Player
from tables import seating
from tables.eligibility import Facts
from tables.floor import Floor
from tables.models import Command, Seat, Table


@transaction.atomic
def request(admin: User, player: Player, table: Table, seat: int | None) -> Command:
    """Refuses at once what the rules forbid. The lobby does the rest."""
    text = f"Seat {player} at {table}" + (f", seat {seat}" if seat else "")
    command = Command(issued_by=admin, text=text, player=player, table=table, seat=seat, status=Command.Status.WAITING)
    waiting = Command.objects.filter(status=Command.Status.WAITING)
    waiting.filter(player=player).update(status=Command.Status.REFUSED, outcome="A later command replaced it.")
    floor = Floor()
    for earlier in waiting.filter(table=table).select_related("player__owner"):  # as if they were seated already
        assert earlier.player
        if not any(taken.player == earlier.player and taken.assigned for taken in floor.seats[table.pk]):
            floor.seats[table.pk] = [taken for taken in floor.seats[table.pk] if taken.player != earlier.player]
            floor.add(Seat(table=table, player=earlier.player, number=earlier.seat or 0, assigned=True))
    _check(command, floor, Facts())
    command.save()
    return command


def _check(command: Command, floor: Floor, facts: Facts) -> None:
    player, table = command.player, command.table
    assert player
    assert table
    if table not in floor.tables:
        raise RefusedError(f"{table} is closed. Start it first.")
    if (current := floor.seat_of.get(player.pk)) and player.owner_id in facts.balances:
        facts.balances[player.owner_id] += current.bankroll  # which it is about to cash out
        why = facts.cannot_buy_in(player, table)
        facts.balances[player.owner_id] -= current.bankroll
    else:
        why = facts.cannot_buy_in(player, table)
    if why:
        raise RefusedError(why)
    fixed = [seat for seat in floor.staying(table) if seat.player != player and seat not in floor.fillers(table)]
    for seat in fixed:
        if facts.insiders(seat.player) & facts.insiders(player):
            raise RefusedError(f"One user would see both its cards and those of {seat.player}, who is at {table}.")
        if seat.number == command.seat:
            raise RefusedError(f"{seat.player} has seat {seat.number}.")
    if command.seat and command.seat > table.seats:
        raise RefusedError(f"{table} has {table.seats} seats.")
    if len(fixed) >= table.seats:
        raise RefusedError(f"{table} is full.")


def carry_out(lease: Lease, floor: Floor, facts: Facts) -> list[Command]:
    """Returns the commands that are still waiting."""
    waiting = []
    commands = Command.objects.filter(status=Command.Status.WAITING).select_related("player__owner", "table__account")
    for command in commands.order_by("pk"):
        try:
            _check(command, floor, facts)
            with lease.commit():
                if not (seat := _try_to_seat(command, floor, facts)):
                    waiting.append(command)
                    continue
                _close(command, Command.Status.DONE, f"It has seat {seat.number}.")
        except RefusedError as refusal:
            _close(command, Command.Status.REFUSED, str(refusal))
    return waiting


def _close(command: Command, status: str, outcome: str) -> None:
    Command.objects.filter(pk=command.pk).update(status=status, outcome=outcome[:300])


def _try_to_seat(command: Command, floor: Floor, facts: Facts) -> Seat | None:
    player, table = command.player, command.table
    assert player
    assert table
    current = floor.seat_of.get(player.pk)
    if current and not current.leaving and current.table_id == table.pk and command.seat in (None, current.number):
        current.assigned = True
        current.save(update_fields=["assigned"])
        return current
    free = [number for number in floor.free_numbers(table) if command.seat in (None, number)]
    in_the_way = [] if free else [seat for seat in floor.fillers(table) if command.seat in (None, seat.number)][:1]
    floor.ask_to_leave([*in_the_way, *filter(None, [current])])
    insiders = facts.insiders(player)
    if current or not free or any(insiders & facts.insiders(seat.player) for seat in floor.seats[table.pk]):
        return None
    floor.add(seat := seating.sit(player, table, free[0], facts.buy_in(player, table), assigned=True))
    if player.owner_id:
        facts.balances[player.owner_id] -= seat.stack
    return seat
