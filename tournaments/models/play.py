import re
from typing import cast

from django.core.exceptions import ValidationError
from django.db import models

from holdem.stakes import LIMIT_NAMES, MAX_CHIPS, Limit, Stakes
from tables.models.rules import number
from tables.models.table import new_key

MAX_ENTRANTS = 200
MAX_STACK = MAX_CHIPS // MAX_ENTRANTS  # the winner of a freezeout holds them all


def parse_blinds(text: str, limit: str) -> list[Stakes]:
    """Levels such as `10/20, 25/50/5`, where a third number is the ante."""
    levels = []
    for level in filter(None, re.split(r"[,;\s]+", re.sub(r"\s*/\s*", "/", text))):
        if not re.fullmatch(r"\d{1,8}/\d{1,8}(/\d{1,8})?", level, re.ASCII):
            raise ValidationError(f"Write blinds in whole chips as 50/100, or 50/100/10 with an ante, not {level!r}.")
        small, big, ante, *_ = (*map(int, level.split("/")), 0)
        try:
            levels.append(Stakes.of_blinds(cast(Limit, limit), small, big, ante))
        except ValueError as error:
            raise ValidationError(f"In {level}, {error}.") from None
    if not levels:
        raise ValidationError("Give the blinds, such as 50/100.")
    return levels


class Play(models.Model):
    """The rules of a match or an event."""

    limit = models.CharField(max_length=10, choices=list(LIMIT_NAMES.items()), default="nolimit")
    blinds = models.CharField(max_length=500, default="50/100", help_text="Add an ante as in 50/100/10.")
    stack = number(1, MAX_STACK, 20_000)
    clock = number(10, 30_000, 1000, help_text="Milliseconds for a decision.")
    key = models.BinaryField(default=new_key)

    class Meta:
        abstract = True

    @property
    def levels(self) -> list[Stakes]:
        return parse_blinds(self.blinds, self.limit)

    def clean(self) -> None:
        try:
            levels = self.levels
        except ValidationError as error:
            raise ValidationError({"blinds": error}) from None
        if len(levels) > 1 and not self.has_levels():
            raise ValidationError({"blinds": "Only a freezeout has more than one level."})

    def has_levels(self) -> bool:
        return False
