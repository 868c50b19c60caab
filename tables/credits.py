"""A user's credits: the starting grant and the daily refill."""

from datetime import datetime, time, timedelta
from typing import NamedTuple

from django.db import transaction
from django.db.models import F, Sum
from django.utils import timezone

from accounts import ledger
from accounts.errors import RefusedError
from accounts.models import Account, Transfer, User
from histories.models import Game, Summary
from tables import schedule
from tables.models import Refill, Room, Seat, Standing


class Funds(NamedTuple):
    balance: int
    in_play: int
    refill: int  # what the button pays
    why_no_refill: str
    next_refill: datetime | None  # if today's has been used


def account_of(user: User) -> Account:
    """The user's account, which is opened with the starting grant."""
    if account := Account.objects.filter(user=user).first():
        return account
    with transaction.atomic():
        account, opened = Account.objects.get_or_create(user=user, kind=Account.Kind.USER)
        if opened:
            grant = Room.get().grant * schedule.smallest_buy_in()
            ledger.transfer(ledger.mint(), account, grant, Transfer.Reason.GRANT)
    return account


def funds(user: User) -> Funds:
    account = account_of(user)
    balance, today, smallest = account.balance, timezone.localdate(), schedule.smallest_buy_in()
    seats = Seat.objects.at_cash_tables().filter(player__owner=user)
    in_play = seats.aggregate(chips=Sum(F("stack") + F("reserve")))["chips"] or 0
    in_play += _in_events(account)
    why, tomorrow = "", None
    if Refill.objects.filter(user=user, day=today).exists():
        why = "You have had today's refill."
        tomorrow = datetime.combine(today + timedelta(1), time(0), timezone.get_default_timezone())
    elif balance + in_play >= smallest:
        why = f"You can refill as soon as your balance and chips in play come to less than a buy-in ({smallest:,})."
    return Funds(balance, in_play, Room.get().refill * smallest, why, tomorrow)


def _in_events(account: Account) -> int:
    """Entry fees in events that have yet to pay out, since a withdrawal would bring them back."""
    paid = account.debits.filter(reason=Transfer.Reason.ENTRY, target__balance__gt=0)
    refunded = account.credits.filter(reason=Transfer.Reason.REFUND, source__balance__gt=0)
    fees, refunds = (rows.aggregate(sum=Sum("amount", default=0))["sum"] for rows in (paid, refunded))
    return int(fees - refunds)


def losses_today(**players: object) -> dict[int, int]:
    """Each Player's loss at the cash tables; a gain is negative."""
    rows = Summary.objects.filter(span=Summary.Span.FRESH, day=timezone.localdate(), kind=Game.Kind.CASH, **players)
    return {player: -net for player, net in rows.values_list("player").annotate(Sum("net"))}


@transaction.atomic
def refill(user: User) -> int:
    mint, account = ledger.mint(), account_of(user)
    # In the ledger's order. From here on no buy-in, cash-out or other click can change the answer.
    list(Account.objects.select_for_update().filter(pk__in=[mint.pk, account.pk]).order_by("pk"))
    if (now := funds(user)).why_no_refill:
        raise RefusedError(now.why_no_refill)
    today, losses = timezone.localdate(), losses_today(player__owner=user)
    Refill.objects.create(user=user, day=today)
    ledger.transfer(mint, account, now.refill, Transfer.Reason.REFILL)
    for player in user.players.all():
        fresh = {"busted_on": None, "forgiven_on": today, "forgiven": losses.get(player.pk, 0)}
        Standing.objects.update_or_create(player=player, defaults=fresh)
    return now.refill
