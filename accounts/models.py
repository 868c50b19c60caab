import secrets
from typing import Any, NoReturn

from django.contrib.auth.models import AbstractUser
from django.db import models
from django.db.models import F, Q
from django.db.models.functions import Lower
from django.urls import reverse

from accounts.names import username_validators


def new_invitation() -> str:
    return secrets.token_urlsafe(18)


class User(AbstractUser):
    username = models.CharField(max_length=30, unique=True, validators=username_validators)
    display_name = models.CharField(max_length=60, blank=True)
    about = models.TextField(max_length=1000, blank=True)
    teammates = models.ManyToManyField("self", symmetrical=False, related_name="teams", blank=True)
    invitation = models.CharField(max_length=32, default=new_invitation, unique=True, editable=False)
    deleted = models.BooleanField(default=False, editable=False)

    class Meta:
        constraints = [models.UniqueConstraint(Lower("username"), name="username_in_any_case")]

    def get_absolute_url(self) -> str:
        return reverse("user", args=[self.username])


class SshKey(models.Model):
    user = models.ForeignKey(User, models.CASCADE, related_name="ssh_keys")
    name = models.CharField(max_length=80)
    algorithm = models.CharField(max_length=60)
    fingerprint = models.CharField(max_length=60, unique=True)
    public_key = models.TextField()
    added = models.DateTimeField(auto_now_add=True)
    last_used = models.DateTimeField(null=True, blank=True)

    class Meta:
        verbose_name = "SSH key"

    def __str__(self) -> str:
        return self.name


class Token(models.Model):
    user = models.ForeignKey(User, models.CASCADE, related_name="tokens")
    name = models.CharField(max_length=80)
    sha256 = models.CharField(max_length=64, unique=True)
    added = models.DateTimeField(auto_now_add=True)
    last_used = models.DateTimeField(null=True, blank=True)

    def __str__(self) -> str:
        return self.name


class Account(models.Model):
    """Holds credits. Only `ledger.transfer` changes a balance."""

    class Kind(models.TextChoices):
        MINT = "mint"
        USER = "user"
        TABLE = "table"
        EVENT = "event"

    kind = models.CharField(max_length=10, choices=Kind)
    user = models.OneToOneField(User, models.PROTECT, null=True, blank=True)
    balance = models.BigIntegerField(default=0)

    class Meta:
        constraints = [
            models.CheckConstraint(condition=Q(balance__gte=0) | Q(kind="mint"), name="only_the_mint_goes_negative"),
            models.UniqueConstraint(fields=["kind"], condition=Q(kind="mint"), name="one_mint"),
        ]

    def __str__(self) -> str:
        return "the house" if self.kind == self.Kind.MINT else str(self.user or f"{self.kind} account {self.pk}")


class AppendOnlyError(Exception):
    def __init__(self) -> None:
        super().__init__("the ledger is append-only: correct a transfer with another")


class Transfers(models.QuerySet["Transfer"]):
    def update(self, **changes: Any) -> NoReturn:
        raise AppendOnlyError

    def delete(self) -> NoReturn:
        raise AppendOnlyError


class Transfer(models.Model):
    """Both entries of one move of credits: the debit of `source` and the credit of `target`."""

    class Reason(models.TextChoices):
        GRANT = "grant", "Starting grant"
        REFILL = "refill", "Daily refill"
        BUY_IN = "buy_in", "Buy-in"
        CASH_OUT = "cash_out", "Cash-out"
        ENTRY = "entry", "Entry fee"
        REFUND = "refund", "Refund"
        PRIZE = "prize", "Prize"
        ADJUSTMENT = "adjustment", "Adjustment"

    source = models.ForeignKey(Account, models.PROTECT, related_name="debits")
    target = models.ForeignKey(Account, models.PROTECT, related_name="credits")
    amount = models.BigIntegerField()
    source_balance = models.BigIntegerField(help_text="After the transfer.")
    target_balance = models.BigIntegerField(help_text="After the transfer.")
    reason = models.CharField(max_length=12, choices=Reason)
    memo = models.CharField(max_length=200, blank=True)
    player_id = models.BigIntegerField(null=True, blank=True, help_text="Whose bankroll it went into or came from.")
    made = models.DateTimeField(auto_now_add=True)

    objects = Transfers.as_manager()

    class Meta:
        constraints = [models.CheckConstraint(condition=Q(amount__gt=0) & ~Q(source=F("target")), name="moves_credits")]

    def __str__(self) -> str:
        return f"{self.get_reason_display()} of {self.amount:,}"

    def save(self, **options: Any) -> None:
        if not self._state.adding:
            raise AppendOnlyError
        super().save(**options)

    def delete(self, *arguments: Any, **options: Any) -> NoReturn:
        raise AppendOnlyError
