"""Filling a site. It runs inside one, through `Site.shell`."""

from typing import Any

from django.db import transaction

from accounts.models import User
from dealer import sources
from submissions import code, versions
from submissions.models import Player, Version
from tables.models import ScheduleRow, Standing, Table
from tournaments import entrants, organising
from tournaments.models import Event

CALLER = "def bet(state):\n    return state.to_call\n"


def players(count: int, source: str = CALLER, prefix: str = "user", **standing: Any) -> list[Player]:
    """Each with an owner of its own, and a Version that has skipped its check."""
    made = []
    for index in range(count):
        files = {"bot.py": source.replace("INDEX", str(index)).encode()}
        player = User.objects.create_user(name := f"{prefix}{index}").players.create(name=name)
        hashes = sources.Source("bot.py", files).hashes()
        player.current = versions.new_version(player, "bot.py", hashes, Version.Status.PASSED)
        player.save()
        code.store(player.current, hashes, code.compress(files, hashes))
        Standing.objects.create(player=player, **{"stop_loss": 10**6} | standing)
        made.append(player)
    return made


def tables(count: int, **rules: Any) -> list[Table]:
    """In place of the schedule's."""
    with transaction.atomic():
        list(ScheduleRow.objects.select_for_update())  # a new site's first tick may be making their tables
        ScheduleRow.objects.all().delete()
    return [Table.objects.create(name=f"Table {index}", **rules) for index in range(count)]


def event(field: list[Player], **rules: Any) -> int:
    made = Event.objects.create(name="Benchmark", **rules)
    for player in field:
        entrants.enter(made, player)
    organising.start(made)
    return made.pk
