"""Names go into URLs, git commands and other bots' states, so they are plain."""

from django.core.validators import RegexValidator

DELETED_PREFIX = "deleted-"

plain_name = RegexValidator(
    r"\A[A-Za-z0-9][A-Za-z0-9_-]{0,29}\Z",
    "Use up to 30 letters (a to z), digits, hyphens and underscores, starting with a letter or digit.",
)
username_validators = [
    plain_name,
    RegexValidator(rf"(?i)\A(house\Z|{DELETED_PREFIX})", "That name is reserved.", inverse_match=True),
]
