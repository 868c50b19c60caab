from collections.abc import Callable
from functools import partial
from typing import Any, cast

from django import forms
from django.contrib import admin
from django.db.models import Count, QuerySet
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.html import format_html

from accounts.admin_tools import for_each, with_form
from accounts.models import User
from tables import controls
from tables.admin.room import RULES, WHOLE, WHOLE_NUMBERS
from tables.models import Seat, Table
from tables.models.table import Tables


class BlindsForm(forms.Form):
    """Change the blinds"""

    small_blind = forms.IntegerField(min_value=1, error_messages=WHOLE)
    big_blind = forms.IntegerField(min_value=1, error_messages=WHOLE)
    ante = forms.IntegerField(min_value=0, initial=0, error_messages=WHOLE)


class SeatInline(admin.TabularInline[Seat, Table]):
    model = Seat
    fields = readonly_fields = ("number", "player", "stack", "reserve", "assigned", "leaving")
    can_delete = False
    max_num = 0


def _command(verb: str, description: str) -> Callable[..., None]:
    def action(site: "TableAdmin", request: HttpRequest, rows: QuerySet[Table]) -> None:
        for_each(site, request, rows, lambda table: controls.command_table(cast(User, request.user), table, verb))

    return admin.action(action, description=description, permissions=["change"])


@admin.register(Table)
class TableAdmin(admin.ModelAdmin[Table]):
    formfield_overrides = WHOLE_NUMBERS
    fields = ["name", "lobby", *RULES]
    list_display = ["name", "state", "stakes", "players", "last_hand", "row"]
    list_filter = ["state"]
    inlines = [SeatInline]
    actions = ["start", "pause", "step", "resume", "stop", "change_blinds"]

    start = _command("start", "Start")
    pause = _command("pause", "Pause")
    step = _command("step", "Play one hand")
    resume = _command("resume", "Resume")
    stop = _command("stop", "Stop, and cash everyone out")

    def get_queryset(self, request: HttpRequest) -> QuerySet[Table]:
        rows = cast(Tables, super().get_queryset(request)).cash().select_related("game", "row").defer("showing")
        return rows.annotate(seated=Count("taken"))

    def get_inlines(self, request: HttpRequest, obj: Table | None) -> Any:
        return self.inlines if obj else []

    def has_delete_permission(self, request: HttpRequest, obj: Table | None = None) -> bool:
        return False

    def save_model(self, request: HttpRequest, obj: Table, form: forms.ModelForm[Table], change: bool) -> None:
        obj.save(update_fields=form.changed_data if change else None)  # the rest of the row is its task's

    def players(self, table: Table) -> str:
        return f"{table.seated} of {table.seats}"  # type: ignore[attr-defined]

    @admin.display(description="Last finished hand")
    def last_hand(self, table: Table) -> str:
        if table.game.hands < table.game.first_kept:
            return ""
        return format_html(
            '<a href="{}">#{}</a>', reverse("hand", args=[table.game_id, table.game.hands]), table.game.hands
        )

    @admin.action(description="Change the blinds…", permissions=["change"])
    def change_blinds(self, request: HttpRequest, rows: QuerySet[Table]) -> HttpResponse | None:
        return with_form(self, request, rows, BlindsForm, partial(controls.change_blinds, cast(User, request.user)))
