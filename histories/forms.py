import re
from typing import Any

from django import forms

from accounts.models import User
from accounts.viewers import Viewer
from histories.hands import may_see_cards
from histories.models import Game
from histories.search import Cursor, Selection
from holdem.cards import RANKS
from holdem.counting import COUNTS
from holdem.positions import POSITIONS
from submissions.models import Player, Version

ANY = [("", "Any")]
DATE_FORMATS = ["%Y-%m-%d"]  # any other order is ambiguous


def _choice(*choices: tuple[str, str], **options: Any) -> forms.ChoiceField:
    return forms.ChoiceField(choices=[*ANY, *choices], required=False, **options)


def _row(rows: Any, **options: Any) -> "forms.ModelChoiceField[Any]":
    return forms.ModelChoiceField(rows, required=False, empty_label="Any", **options)


def _date(label: str) -> forms.DateField:
    widget = forms.DateInput({"type": "date"})
    errors = {"invalid": "Write the date as YYYY-MM-DD."}
    return forms.DateField(
        label=label, required=False, widget=widget, input_formats=DATE_FORMATS, error_messages=errors
    )


class SelectionForm(forms.Form):
    """The filters of every list of hands, export and statistic, on pages and in the API."""

    player = _row(Player.objects.select_related("owner").order_by("owner__username", "name"))
    user = _row(User.objects.all(), to_field_name="username", widget=forms.HiddenInput)
    version = forms.IntegerField(required=False, min_value=1, help_text="Its number.")
    opponent = _row(player.queryset)
    game = _row(Game.objects.filter(hidden=False), label="Table")
    kind = _choice(*Game.Kind.choices)
    stakes = forms.CharField(required=False, max_length=80, widget=forms.HiddenInput)
    since = _date("From")
    until = _date("To")
    min_pot = forms.IntegerField(label="Pot of at least", required=False, min_value=0, help_text="Big blinds.")
    result = _choice(("won", "Won"), ("lost", "Lost"))
    showdown = _choice(("yes", "Yes"), ("no", "No"))
    position = _choice(*zip(POSITIONS, POSITIONS, strict=True))
    holding = forms.CharField(label="Starting hand", required=False, help_text="Such as AKs, T9o or 77.")
    fault = forms.BooleanField(label="With a fault", required=False)
    mark = _choice(*zip(COUNTS, COUNTS, strict=True), label="Counted in", widget=forms.HiddenInput)
    before = forms.RegexField(r"\A\d{1,18}\.\d{1,18}\Z", required=False, widget=forms.HiddenInput)

    def __init__(self, viewer: Viewer, data: Any) -> None:
        super().__init__(data, label_suffix="")
        self.viewer = viewer

    def clean_holding(self) -> str:
        if not (text := self.cleaned_data["holding"].upper().replace("10", "T").replace(" ", "")):
            return ""
        match = re.fullmatch(rf"([{RANKS}])([{RANKS}])([SO]?)", text)
        if not match or (match[1] == match[2]) == bool(match[3]):
            raise forms.ValidationError("Write a pair as 77, suited cards as AKs and others as AKo.")
        return "".join(sorted(match.group(1, 2), key=RANKS.index, reverse=True)) + match[3].lower()

    def clean(self) -> None:
        data = self.cleaned_data
        player, user = data.get("player"), data.get("user")
        for name in ("since", "until"):
            if data.get(name) and not 2000 <= data[name].year < 9000:
                self.add_error(name, "That year is out of range.")
        for name in ("result", "position", "mark"):
            if data.get(name) and not (player or user):
                self.add_error(name, "Choose a Player too.")
        if data.get("holding") and not (player and may_see_cards(self.viewer, player)):
            self.add_error("holding", "Choose a Player of your own too: others' cards are hidden.")
        if number := data.get("version"):
            data["version"] = Version.objects.filter(player=player, number=number).first()
            if not data["version"]:
                self.add_error("version", "Choose a Player that has a Version of this number.")

    @property
    def selection(self) -> Selection:
        data = {name: value for name, value in self.cleaned_data.items() if name != "before"}
        return Selection(**data | {"showdown": {"yes": True, "no": False}.get(data["showdown"])})

    @property
    def cursor(self) -> Cursor | None:
        return Cursor(*map(int, before.split("."))) if (before := self.cleaned_data["before"]) else None

    @property
    def problems(self) -> str:
        return " ".join(f"{name}: {' '.join(map(str, errors))}" for name, errors in self.errors.items())
