from typing import Any, cast

from django.core.exceptions import ValidationError
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models

from holdem.stakes import LIMIT_NAMES, MAX_SEATS, MIN_SEATS, Limit, Stakes

MAX_BUY_IN = 10_000_000


def number(least: int, most: int, default: int | None, **options: Any) -> "models.PositiveIntegerField[Any, Any]":
    validators = [MinValueValidator(least), MaxValueValidator(most)]
    return models.PositiveIntegerField(default=default, validators=validators, **options)


class Rules(models.Model):
    """What a schedule row gives the tables that it opens."""

    limit = models.CharField(max_length=10, choices=list(LIMIT_NAMES.items()), default="nolimit")
    small_blind = number(1, MAX_BUY_IN, 5)
    big_blind = number(1, MAX_BUY_IN, 10)
    ante = number(0, MAX_BUY_IN, 0)
    small_bet = number(1, MAX_BUY_IN, None, null=True, blank=True, help_text="Fixed-limit. Empty: one big blind.")
    big_bet = number(1, MAX_BUY_IN, None, null=True, blank=True, help_text="Fixed-limit. Empty: two small bets.")
    seats = number(MIN_SEATS, MAX_SEATS, 8)
    buy_in = number(1, MAX_BUY_IN, 1000, verbose_name="buy-in")
    clock = number(10, 30_000, 1000, help_text="Milliseconds for a bot's decision.")
    pace = number(1, 600_000, 20, null=True, blank=True, help_text="Hands a minute. Empty: flat out.")
    house_minimum = number(0, MAX_SEATS, 4, help_text="House bots fill the table up to this many players.")
    house_alone = models.BooleanField("house bots play alone", default=False, help_text="With no other Player there.")

    class Meta:
        abstract = True

    @property
    def stakes(self) -> Stakes:
        small_bet = self.small_bet or self.big_blind
        big_bet = self.big_bet or 2 * small_bet
        return Stakes(cast(Limit, self.limit), self.small_blind, self.big_blind, self.ante, small_bet, big_bet)

    @property
    def blinds(self) -> str:
        return f"{self.small_blind}/{self.big_blind}"

    def rules(self) -> dict[str, Any]:
        return {field.name: getattr(self, field.name) for field in Rules._meta.fields}

    def clean(self) -> None:
        if None in (self.small_blind, self.big_blind, self.ante, self.buy_in, self.seats, self.house_minimum):
            return  # the empty field has its own message
        try:
            self.stakes  # noqa: B018
        except ValueError as error:
            raise ValidationError(f"{str(error).capitalize()}.") from None
        if self.buy_in < self.big_blind + self.ante:
            raise ValidationError(f"The buy-in ({self.buy_in:,}) must cover the big blind and the ante.")
