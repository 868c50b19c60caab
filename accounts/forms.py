from django import forms

from accounts.models import User


class ProfileForm(forms.ModelForm[User]):
    class Meta:
        model = User
        fields = ["display_name", "about"]
        widgets = {"about": forms.Textarea({"rows": 3})}


class KeyForm(forms.Form):
    key = forms.CharField(
        label="Public key",
        max_length=20_000,
        widget=forms.Textarea({"rows": 3, "placeholder": "ssh-ed25519 AAAA… you@laptop", "spellcheck": "false"}),
    )
    name = forms.CharField(max_length=80, required=False, help_text="Optional: the key's comment is used otherwise.")


class TokenForm(forms.Form):
    name = forms.CharField(max_length=80, help_text="What it is for, so that you know which to revoke.")
