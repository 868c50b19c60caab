from typing import Any

from django import forms
from django.conf import settings

from accounts import throttle
from accounts.models import User
from accounts.names import plain_name
from accounts.viewers import Viewer
from dealer.errors import BadBotError
from dealer.sources import Source
from submissions import versions
from submissions.models import Version
from submissions.uploads import read_upload


class UploadForm(forms.Form):
    file = forms.FileField(label="Bot", help_text="A .py, .cpp or .js file, or a zip with a bot.* and its other files.")
    name = forms.CharField(
        label="Player",
        required=False,
        validators=[plain_name],
        help_text="A new name makes a new Player. An existing one gets a new Version.",
    )
    owner = forms.ModelChoiceField(User.objects.none(), label="Account", required=False, empty_label=None)

    def __init__(self, user: User, data: Any = None, files: Any = None) -> None:
        super().__init__(data, files, initial={"owner": user})
        self._user = user
        owners = Viewer(user).works_for
        field = self.fields["owner"]
        assert isinstance(field, forms.ModelChoiceField)
        field.queryset = User.objects.filter(pk__in=owners, is_active=True)
        if len(owners) == 1:
            field.widget = forms.HiddenInput()
        self.fields["name"].widget.attrs |= {"placeholder": user.username, "list": "player-names"}
        self.fields["file"].widget.attrs["data-max-megabytes"] = settings.BOT_LIMITS.megabytes

    def clean_file(self) -> Source:
        throttle.count("uploads", self._user)  # before the work of unpacking it
        upload = self.cleaned_data["file"]
        try:
            return read_upload(upload.name, upload.size, upload)
        except BadBotError as error:
            raise forms.ValidationError(f"This cannot be accepted: {error}.") from None

    def submit(self) -> Version:
        owner = self.cleaned_data["owner"] or self._user
        return versions.submit(
            owner, self.cleaned_data["name"] or owner.username, self.cleaned_data["file"], self._user
        )
