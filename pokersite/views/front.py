from functools import partial

from django.contrib import admin
from django.core.cache import cache
from django.db import DatabaseError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from redis import RedisError

from histories import statistics
from tables import health, schedule
from tables.models import Room, Table
from tables.views import own_player_ids

LEADERS = 8


def _leaders(period: str) -> dict[str, object]:
    board = statistics.leaderboard(period)
    return {"leaders": board.ranked[:LEADERS], "provisional": board.provisional[: max(0, LEADERS - len(board.ranked))]}


def front_page(request: HttpRequest) -> HttpResponse:
    open_tables = Table.objects.cash().filter(state=Table.State.OPEN).defer("showing")
    context: dict[str, object] = {
        "open_rows": set(open_tables.values_list("row", flat=True)),
        "other_tables": open_tables.filter(row=None),
    }
    context |= {"windows": schedule.upcoming(), "now": timezone.now(), "own_players": own_player_ids(request)}
    return render(request, "front.html", context | _leaders("week"))


def standings(request: HttpRequest) -> HttpResponse:
    return render(request, "histories/leaders.html", _leaders("day"))


def healthz(request: HttpRequest) -> HttpResponse:
    for service, check in (("the database", Room.objects.exists), ("Redis", partial(cache.get, "healthz"))):
        try:
            check()
        except (DatabaseError, RedisError):
            return HttpResponse(f"{service} does not answer\n", content_type="text/plain", status=503)
    return HttpResponse("ok\n", content_type="text/plain")


def health_page(request: HttpRequest) -> HttpResponse:
    return render(
        request, "admin/health.html", admin.site.each_context(request) | health.report() | {"title": "Health"}
    )
