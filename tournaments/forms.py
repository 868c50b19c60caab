from typing import Any

from django import forms

from accounts.models import User
from submissions.models import Player
from tournaments import trials
from tournaments.models import Match


class TestGameForm(forms.ModelForm[Match]):
    players = forms.ModelMultipleChoiceField(
        Player.objects.none(), widget=forms.CheckboxSelectMultiple, help_text="Two to ten."
    )
    hands = forms.IntegerField(min_value=2, max_value=trials.MAX_HANDS, initial=2000)

    class Meta:
        model = Match
        fields = ["players", "hands", "duplicate", "limit", "blinds", "stack", "clock"]
        help_texts = {"duplicate": "Each deal is played from every seat, which takes out much of the luck."}

    def __init__(self, user: User, data: Any = None, initial: dict[str, Any] | None = None) -> None:
        super().__init__(data, initial=initial)
        self._user = user
        self.fields["players"].queryset = trials.available(user)  # type: ignore[attr-defined]

    def submit(self) -> Match:
        return trials.request_game(self._user, **self.cleaned_data | {"players": list(self.cleaned_data["players"])})
