"""Sitting down, rebuying and standing up. Each moves a seat's chips and its credits in one transaction."""

from collections.abc import Iterator

from django.db import transaction
from django.db.models import F, Sum
from django.utils import timezone

from accounts import ledger
from accounts.models import Account, Transfer
from histories.models import Summary
from submissions.models import Player
from tables import credits
from tables.eligibility import Facts
from tables.models import Seat, Standing, Table

HOUSE_RESERVE = 100  # buy-ins, so that a house bot's bust does not cut a stint short


def purse_of(player: Player) -> Account:
    return credits.account_of(player.owner) if player.owner else ledger.mint()


def _note_bust(seat: Seat) -> None:
    Standing.objects.update_or_create(player=seat.player, defaults={"busted_on": timezone.localdate()})


def _fund(seat: Seat, chips: int) -> None:
    assert seat.table.account
    seat.stack, seat.reserve = chips, 0 if seat.player.owner else HOUSE_RESERVE * chips
    ledger.transfer(
        purse_of(seat.player),
        seat.table.account,
        seat.bankroll,
        Transfer.Reason.BUY_IN,
        seat.table.name,
        seat.player_id,
    )


@transaction.atomic
def sit(player: Player, table: Table, number: int, chips: int, assigned: bool = False) -> Seat:
    seat = Seat(table=table, number=number, player=player, assigned=assigned)
    _fund(seat, chips)
    seat.save()
    return seat


@transaction.atomic
def rebuy(seat: Seat) -> bool:
    """Give a busted seat new chips, if the rules and its owner allow it."""
    if seat.practice:
        return False
    _note_bust(seat)
    facts = Facts([seat.player])
    if facts.cannot_buy_in(seat.player, seat.table):
        return False
    _fund(seat, facts.buy_in(seat.player, seat.table))
    seat.save(update_fields=["stack", "reserve"])
    return True


@transaction.atomic
def stand(seat: Seat) -> None:
    if seat.table.account:
        if not seat.bankroll:
            _note_bust(seat)
        ledger.transfer(
            seat.table.account,
            purse_of(seat.player),
            seat.bankroll,
            Transfer.Reason.CASH_OUT,
            seat.table.name,
            seat.player_id,
        )
    Seat.objects.filter(pk=seat.pk).delete()


def discrepancies() -> Iterator[str]:
    """Each bankroll must be what went in, less what came out, plus what was won."""
    for table in Table.objects.cash().select_related("account").defer("showing"):
        assert table.account
        bankrolls = dict(table.taken.values_list("player", F("stack") + F("reserve")))
        if (total := sum(bankrolls.values())) != table.account.balance:
            yield f"{table} holds {table.account.balance:,} credits, but its bankrolls come to {total:,}"
        paid_in = dict(table.account.credits.values_list("player_id").annotate(Sum("amount")))
        paid_out = dict(table.account.debits.values_list("player_id").annotate(Sum("amount")))
        won = dict(Summary.objects.filter(game=table.game_id).values_list("player").annotate(Sum("net")))
        for player in {*bankrolls, *paid_in, *paid_out, *won}:
            expected = paid_in.get(player, 0) - paid_out.get(player, 0) + won.get(player, 0)
            if (found := bankrolls.get(player, 0)) != expected:
                yield f"{table}: Player {player} has a bankroll of {found:,}, and should have {expected:,}"
