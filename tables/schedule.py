"""Opening and closing tables by the daily schedule."""

from collections.abc import Iterator
from datetime import UTC, date, datetime, time, timedelta
from typing import Any, NamedTuple

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from histories.models import Game
from tables.models import Room, Rules, ScheduleRow, Table

MIDNIGHT = time(0)
DEFAULT_ROWS: list[dict[str, Any]] = [
    {"name": "Main room", "tables": 8},
    {
        "name": "Evening stakes",
        "opens": time(18),
        "closes": time(23),
        "small_blind": 25,
        "big_blind": 50,
        "buy_in": 5000,
    },
]
HIGHER = {"small_blind": 10, "big_blind": 20, "buy_in": 2000}
DEMO_ROWS: list[dict[str, Any]] = [
    {"name": "Demo six-max", "seats": 6, "house_minimum": 6},
    {"name": "Demo pot-limit", "limit": "potlimit", "seats": 4, "house_minimum": 4, **HIGHER},
    {"name": "Demo heads-up", "limit": "limit", "seats": 2, "house_minimum": 2, **HIGHER},
]


class Window(NamedTuple):
    opens: datetime
    closes: datetime
    row: ScheduleRow


def set_up(demo: bool | None = None) -> None:
    """Give a new site its schedule, and switch the demo's tables on or off."""
    always = {"opens": MIDNIGHT, "closes": MIDNIGHT}
    if Room.objects.get_or_create(pk=1)[1]:
        for row in DEFAULT_ROWS:
            ScheduleRow.objects.create(**always | row)
    if demo and not ScheduleRow.objects.filter(demo=True).exists():
        for row in DEMO_ROWS:
            ScheduleRow.objects.create(demo=True, house_alone=True, **always | row)
    if demo is not None:
        Room.objects.update(demo=demo)


def rows() -> QuerySet[ScheduleRow]:
    return ScheduleRow.objects.all() if Room.get().demo else ScheduleRow.objects.filter(demo=False)


def windows(row: ScheduleRow, now: datetime) -> Iterator[Window]:
    """The row's window that holds `now`, if any, and those of the week that follows."""
    zone = timezone.get_default_timezone()

    def instant(day: date, clock: time) -> datetime:
        # In UTC, because two times of one zone are compared by their clock faces.
        return datetime.combine(day, clock, zone).astimezone(UTC)

    for offset in range(-1, 8):
        day = now.astimezone(zone).date() + timedelta(offset)
        if str(day.weekday()) in row.weekdays:
            opens, closes = instant(day, row.opens), instant(day + timedelta(row.closes <= row.opens), row.closes)
            if max(opens, now) < closes:
                yield Window(opens, closes, row)


def upcoming() -> list[Window]:
    """Each row's current or next window, the earliest first."""
    now = timezone.now()
    found = [window for row in rows() if (window := next(windows(row, now), None))]
    return sorted(found, key=lambda window: (max(window.opens, now), window.row.big_blind))


def smallest_buy_in() -> int:
    """Of today's schedule, or else the next open day's."""
    midnight = timezone.localtime().replace(hour=0, minute=0, second=0, microsecond=0)
    firsts = [window for row in rows() if (window := next(windows(row, midnight), None))]
    by_day = [(timezone.localdate(max(window.opens, midnight)), window.row.buy_in) for window in firsts]
    if by_day:
        return int(min(by_day)[1])
    buy_ins = Table.objects.cash().not_closed().values_list("buy_in", flat=True)
    return int(min(buy_ins, default=Rules._meta.get_field("buy_in").default))


def apply() -> None:
    """Act on what has changed since last time, so that an admin's start or stop holds until the next change."""
    now = timezone.now()
    current = {window.row.pk: window for window in upcoming() if window.opens <= now}
    tables = list(Table.objects.exclude(row=None, window=None).defer("showing"))
    made = {(table.row_id, table.copy) for table in tables}
    for pk, opening in current.items():
        if missing := [copy for copy in range(1, opening.row.tables + 1) if (pk, copy) not in made]:
            _make(opening, missing)
    for table in tables:
        window = current.get(table.row_id or 0)
        if not window or table.copy > window.row.tables:
            if table.window:
                Table.objects.filter(pk=table.pk).update(window=None, state=Table.State.CLOSED)
        elif (table.window, table.row_edited) != (window.opens, window.row.edited):
            _follow(table, window)


@transaction.atomic
def _make(window: Window, copies: list[int]) -> None:
    opens, _, row = window
    if ScheduleRow.objects.select_for_update().filter(pk=row.pk):  # an admin may just have deleted it
        for copy in copies:
            Table(name=_name(row, copy), row=row, copy=copy, window=opens, row_edited=row.edited, **row.rules()).save()


def _name(row: ScheduleRow, copy: int) -> str:
    return f"{row.name} {copy}" if row.tables > 1 else row.name


def _follow(table: Table, window: Window) -> None:
    row, name = window.row, _name(window.row, table.copy)
    Table.objects.filter(pk=table.pk).update(name=name, window=window.opens, row_edited=row.edited, **row.rules())
    Game.objects.filter(pk=table.game_id).update(title=name)
    if table.window != window.opens:
        Table.objects.filter(pk=table.pk, state=Table.State.CLOSED).update(state=Table.State.OPEN)
