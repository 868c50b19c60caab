from typing import Any

import webencodings
from django import forms
from django.core.validators import ProhibitNullCharactersValidator

from accounts.models import User
from submissions.models import Player
from tournaments import roster, trials
from tournaments.models import Match

SAVE_AS = "In the spreadsheet, save it as CSV UTF-8."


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


class RosterForm(forms.Form):
    file = forms.FileField(help_text="CSV with a username column, and optionally email, name and player.")

    def clean_file(self) -> str:
        if (file := self.cleaned_data["file"]).size > roster.MAX_BYTES:
            raise forms.ValidationError("A roster may have 1 MB.")
        try:
            text, _ = webencodings.decode(file.read(), "utf-8", errors="strict")  # or as its byte order mark says
        except UnicodeDecodeError:
            raise forms.ValidationError(f"This is not UTF-8 text. {SAVE_AS}") from None
        ProhibitNullCharactersValidator(f"This has NUL characters, so it is not plain text. {SAVE_AS}")(text)
        return text
