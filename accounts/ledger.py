"""Moving credits."""

from collections.abc import Iterator
from typing import NamedTuple

from django.db import transaction
from django.db.models import Q, QuerySet, Sum

from accounts.errors import RefusedError
from accounts.models import Account, Transfer


def mint() -> Account:
    return Account.objects.get_or_create(kind=Account.Kind.MINT)[0]


@transaction.atomic
def transfer(
    source: Account, target: Account, amount: int, reason: Transfer.Reason, memo: str = "", player_id: int | None = None
) -> None:
    if not amount:
        return
    # Locked in one order, so that two transfers cannot wait for each other. SQLite has one writer anyway.
    locked = Account.objects.select_for_update().filter(pk__in=[source.pk, target.pk]).order_by("pk")
    balances = dict(locked.values_list("pk", "balance"))
    if balances[source.pk] < amount and source.kind != Account.Kind.MINT:
        raise RefusedError(f"{source} has {balances[source.pk]:,} credits, and this takes {amount:,}.")
    source.balance, target.balance = balances[source.pk] - amount, balances[target.pk] + amount
    source.save(update_fields=["balance"])
    target.save(update_fields=["balance"])
    Transfer.objects.create(
        source=source,
        target=target,
        amount=amount,
        source_balance=source.balance,
        target_balance=target.balance,
        reason=reason,
        memo=memo[:200],
        player_id=player_id,
    )


def adjust(account: Account, change: int, why: str) -> None:
    source, target = (mint(), account) if change > 0 else (account, mint())
    transfer(source, target, abs(change), Transfer.Reason.ADJUSTMENT, why)


def history(account: Account) -> QuerySet[Transfer]:
    return Transfer.objects.filter(Q(source=account) | Q(target=account))


class Line(NamedTuple):
    """A transfer as one of its two accounts sees it."""

    transfer: Transfer
    change: int
    balance: int


def line(account: Account, entry: Transfer) -> Line:
    if entry.source_id == account.pk:
        return Line(entry, -entry.amount, entry.source_balance)
    return Line(entry, entry.amount, entry.target_balance)


def discrepancies() -> Iterator[str]:
    debits = dict(Transfer.objects.values_list("source").annotate(Sum("amount")))
    credits = dict(Transfer.objects.values_list("target").annotate(Sum("amount")))
    for account in Account.objects.select_related("user"):
        if account.balance != (expected := credits.get(account.pk, 0) - debits.get(account.pk, 0)):
            yield f"{account} has {account.balance:,} credits, but its transfers come to {expected:,}"
