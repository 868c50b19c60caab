import re

from django.core.exceptions import ValidationError
from django.db import models
from django.urls import reverse
from django.utils import timezone

from accounts.models import Account
from histories.models import Game
from holdem.phh.fairness import key_hash
from holdem.stakes import MAX_CHIPS, Stakes
from jobs.leases import Leased
from submissions.models import Player, Version
from tables.models import Seat, Table
from tables.models.rules import number
from tables.models.table import Seats
from tournaments.models.play import Play


class Event(Play, Leased):
    class Format(models.TextChoices):
        ROUND_ROBIN = "round_robin"
        FREEZEOUT = "freezeout"

    class State(models.TextChoices):
        ANNOUNCED = "announced"
        STARTING = "starting"
        RUNNING = "running"
        PAUSED = "paused"
        FINISHED = "finished"
        CANCELLED = "cancelled"

    name = models.CharField(max_length=60)
    about = models.TextField(blank=True)
    format = models.CharField(max_length=12, choices=Format, default=Format.ROUND_ROBIN)
    registration_opens = models.DateTimeField(default=timezone.now)
    registration_closes = models.DateTimeField(null=True, blank=True, help_text="Empty: at the deadline.")
    deadline = models.DateTimeField("submission deadline", null=True, blank=True, help_text="Empty: at the start.")
    no_spoilers = models.BooleanField(default=False, help_text="Hide the results until you reveal them.")
    buy_in = number(0, 10**9, 0, verbose_name="buy-in", help_text="In credits. All buy-ins are paid out as prizes.")
    added_prize = number(0, 10**9, 0, help_text="Credits that the house adds to the prizes.")
    prize_shares = models.CharField(max_length=200, default="50, 30, 20", help_text="Percentages, from first place on.")
    leg_hands = number(
        2, 100_000, 1000, verbose_name="hands a leg", help_text="A match is two legs, with seats swapped."
    )
    time_bank = number(
        1, 10**6, 30, help_text="A bot's seconds for 1,000 hands. Once they are spent it checks or folds."
    )
    level_hands = number(1, 100_000, 20, verbose_name="hands a level", help_text="Past the last level, blinds double.")
    pace = number(1, 600_000, 20, null=True, blank=True, help_text="Hands a minute. Empty, or no spoilers: flat out.")

    state = models.CharField(max_length=10, choices=State, default=State.ANNOUNCED, editable=False, db_index=True)
    frozen = models.BooleanField(default=False, editable=False)
    hidden = models.BooleanField(default=False, editable=False)
    cards_open = models.BooleanField(default=False, editable=False)
    account = models.OneToOneField(Account, models.PROTECT, null=True, editable=False)
    games = models.ManyToManyField(Game, editable=False, related_name="+")
    started = models.DateTimeField(null=True, editable=False)
    # A freezeout's progress.
    attempt = models.PositiveIntegerField(default=0, editable=False)
    rounds = models.PositiveIntegerField(default=0, editable=False)
    level = models.PositiveIntegerField(default=0, editable=False)
    level_ends = models.PositiveIntegerField(default=0, editable=False)
    final_table = models.ForeignKey(Table, models.PROTECT, null=True, editable=False, related_name="+")
    final_from = models.PositiveIntegerField(default=0, editable=False)  # its first hand as the final table

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("event", args=[self.pk])

    @classmethod
    def locked(cls) -> models.QuerySet["Event"]:
        """Rows may still refer to it, or a match's commit and a command that cancels it would wait for each other."""
        return cls.objects.select_for_update(no_key=True)

    def has_levels(self) -> bool:
        return self.format == self.Format.FREEZEOUT

    def seats(self) -> Seats:
        """At a freezeout's tables."""
        return Seat.objects.filter(table__game__in=self.games.all())

    @property
    def shares(self) -> list[int]:
        return [int(share) for share in re.findall(r"\d+", self.prize_shares)]

    @property
    def key_hash(self) -> str:
        return key_hash(bytes(self.key))

    @property
    def published_key(self) -> str:
        return bytes(self.key).hex() if self.cards_open else ""

    @property
    def takes_registrations(self) -> bool:
        now, ends = timezone.now(), filter(None, (self.registration_closes, self.deadline))
        return self.state == self.State.ANNOUNCED and self.registration_opens <= now and all(now < end for end in ends)

    @property
    def stakes(self) -> Stakes:
        """At the current level."""
        levels = self.levels
        last, doubled = levels[min(self.level, len(levels) - 1)], 2 ** min(max(0, self.level + 1 - len(levels)), 30)
        small, big, ante = (min(chips * doubled, MAX_CHIPS) for chips in (last.small_blind, last.big_blind, last.ante))
        return Stakes.of_blinds(last.limit, small, big, ante)

    def clean(self) -> None:
        super().clean()
        if (
            not re.fullmatch(r"[\d%,;/ ]+", self.prize_shares, re.ASCII)
            or sum(self.shares) != 100
            or not self.shares[0]
        ):
            raise ValidationError({"prize_shares": "Give whole percentages that add up to 100, such as 50, 30, 20."})
        for name in ("registration_closes", "deadline"):
            if (end := getattr(self, name)) and self.registration_opens and end <= self.registration_opens:
                raise ValidationError({name: "This must be after registration opens."})


class Entry(models.Model):
    event = models.ForeignKey(Event, models.PROTECT, related_name="entries")
    player = models.ForeignKey(Player, models.PROTECT, related_name="+")
    version = models.ForeignKey(Version, models.PROTECT, null=True, editable=False, related_name="+")  # once frozen
    playing = models.BooleanField(default=False, editable=False)  # it had a working bot at the start
    disqualified = models.CharField(max_length=200, blank=True, editable=False)
    paid = models.BigIntegerField(default=0, editable=False)
    prize = models.BigIntegerField(default=0, editable=False)
    bust_round = models.PositiveIntegerField(null=True, editable=False)
    bust_stack = models.PositiveBigIntegerField(default=0, editable=False)

    class Meta:
        verbose_name_plural = "entries"
        constraints = [models.UniqueConstraint(fields=["event", "player"], name="one_entry_a_player")]

    def __str__(self) -> str:
        return f"{self.player} in {self.event}"
