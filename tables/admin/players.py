from functools import partial
from typing import cast

from django import forms
from django.contrib import admin
from django.db.models import Prefetch, QuerySet
from django.http import HttpRequest, HttpResponse

from accounts.admin_tools import ActionsOnly, for_each, with_form
from accounts.models import User
from holdem.stakes import MAX_SEATS
from submissions.models import Player
from tables import controls
from tables.eligibility import unfit
from tables.models import Seat, Table


class AssignForm(forms.Form):
    """Assign to a table"""

    table = forms.ModelChoiceField(Table.objects.cash().not_closed())
    seat = forms.IntegerField(min_value=1, max_value=MAX_SEATS, required=False, help_text="Empty: any.")


class BenchForm(forms.Form):
    """Bench"""

    why = forms.CharField(max_length=200, help_text="The owner sees this.")


@admin.register(Player)
class PlayerAdmin(ActionsOnly[Player]):
    list_display = ["__str__", "owner", "version", "seat", "trouble"]
    list_filter = ["retired", ("owner", admin.EmptyFieldListFilter)]
    search_fields = ["name", "owner__username"]
    fields = ["owner", "name", "house_bot", "current", "retired", "barred"]
    actions = ["assign", "unseat", "bench", "unbench"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Player]:
        seats = Seat.objects.public().select_related("table").defer("view", "table__showing")
        return (
            super().get_queryset(request).select_related("owner", "current").prefetch_related(Prefetch("seats", seats))
        )

    def version(self, player: Player) -> int | None:
        return player.current.number if player.current else None

    def seat(self, player: Player) -> str:
        return "".join(f"{seat.table}, seat {seat.number}, {seat.stack:,} chips" for seat in player.seats.all())

    def trouble(self, player: Player) -> str:
        # A bot's own words may tell of its cards, and not all staff may see those.
        return "It was benched for its faults." if player.benched else unfit(player)

    @admin.action(description="Assign or move to a table…", permissions=["change"])
    def assign(self, request: HttpRequest, rows: QuerySet[Player]) -> HttpResponse | None:
        return with_form(self, request, rows, AssignForm, partial(controls.assign, cast(User, request.user)))

    @admin.action(description="Unseat", permissions=["change"])
    def unseat(self, request: HttpRequest, rows: QuerySet[Player]) -> None:
        for_each(self, request, rows, partial(controls.unseat, cast(User, request.user)))

    @admin.action(description="Bench…", permissions=["change"])
    def bench(self, request: HttpRequest, rows: QuerySet[Player]) -> HttpResponse | None:
        return with_form(self, request, rows, BenchForm, partial(controls.bench, cast(User, request.user)))

    @admin.action(description="Bring back from the bench", permissions=["change"])
    def unbench(self, request: HttpRequest, rows: QuerySet[Player]) -> None:
        for_each(self, request, rows, partial(controls.unbench, cast(User, request.user)))
