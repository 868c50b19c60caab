from typing import Self

from django.db import models
from django.utils import timezone

from accounts.models import User
from jobs.leases import Leased
from submissions.models import Player
from tables.models.rules import Rules, number

WEEKDAYS = ("Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun")
EVERY_DAY = "0123456"


class Room(Leased):
    """The one row of the room's settings. Its lease lets one lobby run at a time."""

    grant = number(0, 100_000, 50, help_text="A new user's credits, in smallest buy-ins.")
    refill = number(1, 100_000, 20, help_text="The daily refill, in smallest buy-ins.")
    turn_minutes = number(1, 1440, 15, help_text="How often seats and opponents are reshuffled.")
    reshuffled = models.DateTimeField(default=timezone.now, editable=False)
    demo = models.BooleanField(default=False, editable=False)

    class Meta:
        verbose_name = verbose_name_plural = "room settings"

    def __str__(self) -> str:
        return "The game room"

    @classmethod
    def get(cls) -> Self:
        return cls.objects.get_or_create(pk=1)[0]


class ScheduleRow(Rules):
    name = models.CharField(max_length=60)
    weekdays = models.CharField(max_length=7, default=EVERY_DAY, help_text="The days on which it opens.")
    opens = models.TimeField(help_text="In the site's time zone.")
    closes = models.TimeField(help_text="If this is no later than the opening, it closes the next day.")
    tables = number(1, 200, 1, verbose_name="number of tables")
    demo = models.BooleanField(default=False, editable=False, help_text="Opens only under `up --demo`.")
    edited = models.DateTimeField(auto_now=True)

    def __str__(self) -> str:
        return self.name

    @property
    def never_closes(self) -> bool:
        return self.weekdays == EVERY_DAY and self.opens == self.closes

    @property
    def days(self) -> str:
        return "Every day" if self.weekdays == EVERY_DAY else ", ".join(WEEKDAYS[int(day)] for day in self.weekdays)


class Standing(models.Model):
    """What a Player's owner wants of the lobby, and what the lobby remembers of the Player."""

    player = models.OneToOneField(Player, models.CASCADE, primary_key=True)
    sits = models.BooleanField("sit at cash tables", default=True)
    stakes = models.JSONField(default=list, blank=True)  # blinds such as "5/10"; none means the lowest
    limits = models.JSONField(default=list, blank=True)  # none means all
    rebuys = models.BooleanField("rebuy after busting", default=True)
    stop_loss = number(1, 1_000_000, 5, verbose_name="daily stop-loss", help_text="In buy-ins.")

    challengeable = models.BooleanField(
        "let other users challenge it", default=False, help_text="In a duplicate match they see all its cards."
    )

    held_by = models.CharField(max_length=100, blank=True, editable=False)  # the event that keeps it from cash tables
    last_turn = models.DateTimeField(null=True, editable=False)
    away_until = models.DateTimeField(null=True, editable=False)
    busted_on = models.DateField(null=True, editable=False)
    forgiven_on = models.DateField(null=True, editable=False)
    forgiven = models.BigIntegerField(default=0, editable=False)  # that day's loss, at its refill

    def __str__(self) -> str:
        return str(self.player)


class Refill(models.Model):
    user = models.ForeignKey(User, models.PROTECT)
    day = models.DateField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "day"], name="one_refill_a_day")]

    def __str__(self) -> str:
        return f"{self.user} on {self.day}"
