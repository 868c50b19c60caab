"""The cash tables and their seats at one moment."""

import random
from collections import defaultdict
from collections.abc import Iterable

from tables.models import Seat, Table


class Floor:
    def __init__(self) -> None:
        tables = Table.objects.cash().not_closed()
        self.tables = list(tables.select_related("account").defer("showing").order_by("pk"))
        self.public = [table for table in self.tables if table.lobby and table.state == Table.State.OPEN]
        self.seats: dict[int, list[Seat]] = defaultdict(list)  # by table
        self.seat_of: dict[int, Seat] = {}  # by Player
        for seat in Seat.objects.filter(practice=False).select_related("player__owner").defer("view"):
            self.add(seat)

    def add(self, seat: Seat) -> None:
        self.seats[seat.table_id].append(seat)
        self.seat_of[seat.player_id] = seat

    def staying(self, table: Table) -> list[Seat]:
        return [seat for seat in self.seats[table.pk] if not seat.leaving]

    def fillers(self, table: Table) -> list[Seat]:
        """The house bots that would make room."""
        return [seat for seat in self.staying(table) if not seat.player.owner and not seat.assigned]

    def free_numbers(self, table: Table) -> list[int]:
        free = list(set(range(1, table.seats + 1)) - {seat.number for seat in self.seats[table.pk]})
        return random.sample(free, len(free))

    def ask_to_leave(self, seats: Iterable[Seat]) -> None:
        """Their tables' tasks cash them out between hands."""
        if seats := [seat for seat in seats if not seat.leaving]:
            Seat.objects.filter(pk__in=[seat.pk for seat in seats]).update(leaving=True)
        for seat in seats:
            seat.leaving = True
