import re
from typing import Any

from django import forms
from django.forms.utils import flatatt
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from accounts.models import User
from accounts.viewers import Viewer
from histories.hands import may_see_cards
from histories.models import Game
from histories.search import Cursor
from histories.selection import Selection
from holdem.cards import RANKS
from holdem.counting import COUNTS
from holdem.positions import POSITIONS
from submissions.models import Player, Version

ANY = [("", "Any")]
TABLES_LISTED = 100
DATE_FORMATS = ["%Y-%m-%d"]  # any other order is ambiguous


def _choice(*choices: tuple[str, str], **options: Any) -> forms.ChoiceField:
    return forms.ChoiceField(choices=[*ANY, *choices], required=False, **{"widget": LongSelect} | options)


class LongSelect(forms.Select):
    """Django renders two templates for each option, which for a hundred Players takes longer than finding hands."""

    def render(self, name: str, value: Any, attrs: dict[str, Any] | None = None, renderer: Any = None) -> SafeString:
        options = ((key, " selected" if str(key) == str(value) else "", label) for key, label in self.choices)
        content = format_html_join("", '<option value="{}"{}>{}</option>', options)
        return format_html("<select{}>{}</select>", flatatt({"name": name, **(attrs or {})}), content)


def _row(rows: Any, **options: Any) -> "forms.ModelChoiceField[Any]":
    return forms.ModelChoiceField(rows, required=False, empty_label="Any", **{"widget": LongSelect} | options)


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
    mark = _choice(*COUNTS.items(), label="Counted in", widget=forms.HiddenInput)
    before = forms.RegexField(r"\A\d{1,18}\.\d{1,18}\Z", required=False, widget=forms.HiddenInput)

    def __init__(self, viewer: Viewer, data: Any) -> None:
        super().__init__(data, label_suffix="")
        self.viewer = viewer

    def list_choices(self) -> None:
        """For showing it: the Players are read once, and of the tables only the newest."""
        players = [(player.pk, str(player)) for player in self.fields["player"].queryset]  # type: ignore[attr-defined]
        tables = Game.objects.filter(kind=Game.Kind.CASH, hands__gt=0).order_by("-pk")[:TABLES_LISTED]
        games = [(game.pk, str(game)) for game in dict.fromkeys([self.cleaned_data.get("game"), *tables]) if game]
        for name, choices in (("player", players), ("opponent", players), ("game", games)):
            self.fields[name].widget.choices = [*ANY, *choices]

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
