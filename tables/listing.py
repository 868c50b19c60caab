"""The room as visitors see it."""

from collections import defaultdict
from typing import Any

from django.utils import timezone

from histories.models import Game
from histories.scenes import Scene
from jobs import disk
from tables import schedule
from tables.models import Seat, Table


def room() -> tuple[dict[str, Any], list[Scene]]:
    """The open tables with who sits there, when the next opens, and the hands that are being shown."""
    players = defaultdict(list)
    for seat in Seat.objects.select_related("player__owner").defer("view"):
        owner = seat.player.owner
        players[seat.table_id].append(
            {"id": seat.player_id, "name": str(seat.player), "user": owner and owner.username}
        )
    tables = list(Table.objects.not_closed().filter(game__hidden=False).select_related("game").order_by("pk"))
    described = [
        {
            "id": table.pk,
            "name": table.name,
            "url": table.get_absolute_url(),
            "stakes": str(table.stakes),
            "practice": table.game.kind == Game.Kind.PRACTICE,
            "players": players[table.pk],
            "note": _note(table, len(players[table.pk])),
        }
        for table in tables
    ]
    now = timezone.now()
    opens = next((window.opens.isoformat() for window in schedule.upcoming() if window.opens > now), None)
    return {"tables": described, "next_opening": opens}, [table.showing for table in tables if table.showing]


def _note(table: Table, players: int) -> str:
    if table.state == Table.State.PAUSED:
        return "Paused"
    if disk.is_low():
        return "Paused: the server's disk is nearly full"
    return "Waiting for players" if players < 2 else ""
