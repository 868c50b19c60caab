import os
from typing import Any

from django.db import models, transaction
from django.db.models import Q
from django.urls import reverse

from accounts.models import Account, User
from histories.models import Game
from holdem.deck import KEY_BYTES
from jobs.leases import Leased
from submissions.models import PERSON_NAME, Player
from tables.models.room import ScheduleRow
from tables.models.rules import Rules


def new_key() -> bytes:
    return os.urandom(KEY_BYTES)


class Tables(models.QuerySet["Table"]):
    def cash(self) -> "Tables":
        return self.exclude(account=None)

    def not_closed(self) -> "Tables":
        return self.exclude(state=Table.State.CLOSED)


class Table(Rules, Leased):
    class State(models.TextChoices):
        OPEN = "open"
        PAUSED = "paused"
        CLOSED = "closed"

    name = models.CharField(max_length=70)
    lobby = models.BooleanField("seated by the lobby", default=True, help_text="Otherwise only admins seat Players.")
    state = models.CharField(max_length=10, choices=State, default=State.OPEN, editable=False, db_index=True)
    steps = models.PositiveIntegerField(default=0, editable=False)  # hands to play although paused
    game = models.OneToOneField(Game, models.PROTECT, editable=False)
    account = models.OneToOneField(Account, models.PROTECT, null=True, editable=False)  # only cash tables have one

    row = models.ForeignKey(ScheduleRow, models.SET_NULL, null=True, editable=False, related_name="+")
    copy = models.PositiveIntegerField(default=1, editable=False)  # which of the row's tables it is
    window = models.DateTimeField(null=True, editable=False)  # when the schedule opened it
    row_edited = models.DateTimeField(null=True, editable=False)

    key = models.BinaryField(default=new_key)
    attempt = models.PositiveIntegerField(default=0, editable=False)
    button_seat = models.PositiveSmallIntegerField(default=0, editable=False)
    big_blind_seat = models.PositiveSmallIntegerField(default=0, editable=False)
    showing = models.JSONField(null=True, editable=False)  # the public form of the hand being replayed

    objects = Tables.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["row", "copy"], name="one_table_a_copy")]

    def __str__(self) -> str:
        return self.name

    @transaction.atomic
    def save(self, **options: Any) -> None:
        if not self.game_id:
            self.game = Game.objects.create(kind=Game.Kind.CASH, title=self.name)
            self.account = Account.objects.create(kind=Account.Kind.TABLE)
        self.pk = self.game_id  # so that a table and its hands go by one number
        super().save(**options)

    def get_absolute_url(self) -> str:
        return reverse("table", args=[self.pk])


class Seats(models.QuerySet["Seat"]):
    def at_cash_tables(self) -> "Seats":
        return self.filter(table__account__isnull=False)

    def in_person(self, user: User) -> "Seats":
        return self.filter(player__owner=user, player__name=PERSON_NAME)

    def public(self) -> "Seats":
        """Those that may be shown as where a Player is."""
        return self.filter(practice=False, table__game__hidden=False)


class Seat(models.Model):
    """The lobby adds seats. Only the table's task changes their chips or removes them."""

    table = models.ForeignKey(Table, models.PROTECT, related_name="taken")
    number = models.PositiveSmallIntegerField()  # from 1, clockwise
    player = models.ForeignKey(Player, models.PROTECT, related_name="seats")
    stack = models.PositiveBigIntegerField()
    reserve = models.PositiveBigIntegerField(default=0)
    practice = models.BooleanField(default=False)
    assigned = models.BooleanField(default=False, help_text="By an admin, so the reshuffle leaves it alone.")
    leaving = models.BooleanField(default=False)

    # For a person: the hand so far as they may see it, the turn that is open, and their answer to it.
    view = models.JSONField(null=True, blank=True)
    turn = models.PositiveIntegerField(default=0)
    offer = models.JSONField(null=True, blank=True)
    move = models.BigIntegerField(null=True, blank=True)

    objects = Seats.as_manager()

    class Meta:
        ordering = ["table", "number"]
        constraints = [
            models.UniqueConstraint(fields=["table", "number"], name="one_player_a_seat"),
            models.UniqueConstraint(fields=["player"], condition=Q(practice=False), name="one_seat_a_player"),
        ]

    def __str__(self) -> str:
        return f"{self.player} in seat {self.number}"

    @property
    def bankroll(self) -> int:
        return self.stack + self.reserve


class Command(models.Model):
    """What an admin told the room to do, and what came of it."""

    class Status(models.TextChoices):
        WAITING = "waiting"
        DONE = "done"
        REFUSED = "refused"

    issued = models.DateTimeField(auto_now_add=True)
    issued_by = models.ForeignKey(User, models.PROTECT, related_name="+")
    text = models.CharField("command", max_length=300)
    table = models.ForeignKey(Table, models.PROTECT, null=True, blank=True)
    player = models.ForeignKey(Player, models.PROTECT, null=True, blank=True)
    seat = models.PositiveSmallIntegerField(null=True, blank=True)
    status = models.CharField(max_length=10, choices=Status, default=Status.DONE, db_index=True)
    outcome = models.CharField(max_length=300, blank=True)

    def __str__(self) -> str:
        return self.text
