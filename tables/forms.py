from django import forms
from django.http import QueryDict

from holdem.stakes import LIMIT_NAMES
from tables import schedule
from tables.models import Standing, Table


class StandingForm(forms.ModelForm[Standing]):
    stakes = forms.MultipleChoiceField(
        required=False, widget=forms.CheckboxSelectMultiple, help_text="With none ticked, the lowest that are open."
    )
    limits = forms.MultipleChoiceField(
        choices=list(LIMIT_NAMES.items()),
        required=False,
        widget=forms.CheckboxSelectMultiple,
        help_text="With none ticked, any.",
    )

    class Meta:
        model = Standing
        fields = ["sits", "stakes", "limits", "rebuys", "stop_loss", "challengeable"]

    def __init__(self, data: QueryDict | None, instance: Standing) -> None:
        super().__init__(data, instance=instance)
        games = [*schedule.rows(), *Table.objects.filter(state=Table.State.OPEN, lobby=True).defer("showing")]
        offered = [game.blinds for game in sorted(games, key=lambda game: game.big_blind)]
        self.fields["stakes"].choices = [(each, each) for each in dict.fromkeys(offered + self.instance.stakes)]  # type: ignore[attr-defined]
