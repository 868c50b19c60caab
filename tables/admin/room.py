from typing import Any

from django import forms
from django.contrib import admin
from django.db import models
from django.http import HttpRequest

from accounts.admin_tools import ReadOnly
from tables.models import Command, Room, Rules, ScheduleRow
from tables.models.room import WEEKDAYS

RULES = [field.name for field in Rules._meta.fields]
WHOLE = {"invalid": "Use a whole number. For blinds of 0.5/1, enter 1/2 and double the buy-in."}
# Text boxes, so that the browser does not refuse 0.5 with less to say than we have.
WHOLE_NUMBERS: Any = {
    models.PositiveIntegerField: {
        "error_messages": WHOLE,
        "widget": forms.TextInput({"inputmode": "numeric", "size": 10}),
    }
}


class ScheduleRowForm(forms.ModelForm[ScheduleRow]):
    weekdays = forms.MultipleChoiceField(choices=list(enumerate(WEEKDAYS)), widget=forms.CheckboxSelectMultiple)

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self.initial["weekdays"] = list(self.instance.weekdays)

    def clean_weekdays(self) -> str:
        return "".join(sorted(set(self.cleaned_data["weekdays"])))


@admin.register(ScheduleRow)
class ScheduleRowAdmin(admin.ModelAdmin[ScheduleRow]):
    form = ScheduleRowForm
    formfield_overrides = WHOLE_NUMBERS
    fieldsets = [
        (None, {"fields": ["name", "weekdays", "opens", "closes", "tables"]}),
        ("The game", {"fields": [*RULES]}),
    ]
    list_display = ["name", "days", "opens", "closes", "tables", "stakes", "seats", "buy_in", "pace", "demo"]


@admin.register(Room)
class RoomAdmin(admin.ModelAdmin[Room]):
    list_display = ["__str__", "grant", "refill", "turn_minutes"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Room | None = None) -> bool:
        return False

    def save_model(self, request: HttpRequest, obj: Room, form: forms.ModelForm[Room], change: bool) -> None:
        obj.save(update_fields=form.changed_data)  # the rest of the row is the lobby's


@admin.register(Command)
class CommandAdmin(ReadOnly[Command]):
    list_display = ["issued", "issued_by", "text", "status", "outcome"]
    list_filter = ["status"]
