"""An event's credits. They sit in its own account from the entry fees to the prizes."""

from collections.abc import Iterator

from django.db.models import Sum

from accounts import ledger
from accounts.models import Account, Transfer
from holdem import freezeout
from tables.seating import purse_of
from tournaments.models import Entry, Event


def _account(event: Event) -> Account:
    event.refresh_from_db(fields=["account"])
    if not event.account:
        event.account = Account.objects.create(kind=Account.Kind.EVENT)
        event.save(update_fields=["account"])
    return event.account


def _move(entry: Entry, credits: int, reason: Transfer.Reason) -> None:
    """To the entrant; from them if negative."""
    if credits:
        source, target = (_account(entry.event), purse_of(entry.player))[:: 1 if credits > 0 else -1]
        ledger.transfer(source, target, abs(credits), reason, entry.event.name, entry.player_id)


def charge(entry: Entry) -> None:
    _move(entry, -entry.event.buy_in, Transfer.Reason.ENTRY)
    Entry.objects.filter(pk=entry.pk).update(paid=entry.event.buy_in)


def refund(entry: Entry) -> None:
    _move(entry, entry.paid, Transfer.Reason.REFUND)
    Entry.objects.filter(pk=entry.pk).update(paid=0)


def pool(event: Event) -> int:
    return int(event.added_prize + (event.entries.aggregate(paid=Sum("paid"))["paid"] or 0))


def pay_prizes(event: Event, places: dict[int, int]) -> None:
    """Bring what each entry has been paid into line with `places`, which a disqualification may have changed.

    What a disqualified winner has already spent, the house makes up.
    """
    due = freezeout.prizes(pool(event), event.shares, places)
    entries = list(event.entries.select_related("player__owner", "event"))
    for entry in entries:
        if (excess := entry.prize - due.get(entry.pk, 0)) > 0:
            _move(
                entry,
                -(min(excess, purse_of(entry.player).balance) if entry.player.owner else excess),
                Transfer.Reason.PRIZE,
            )
    owed = {entry: credits for entry in entries if (credits := due.get(entry.pk, 0) - entry.prize) > 0}
    if owed or event.account:
        account = Account.objects.get(pk=_account(event).pk)
        ledger.adjust(account, sum(owed.values()) - account.balance, f"The house's part in {event}")
    for entry in entries:
        _move(entry, owed.get(entry, 0), Transfer.Reason.PRIZE)
        Entry.objects.filter(pk=entry.pk).update(prize=due.get(entry.pk, 0))


def discrepancies() -> Iterator[str]:
    """An event holds its entry fees until it has paid its prizes, and then nothing."""
    for event in Event.objects.exclude(account=None).select_related("account"):
        assert event.account
        has_paid = event.state == Event.State.FINISHED and not event.hidden
        if event.account.balance != (expected := 0 if has_paid else pool(event) - event.added_prize):
            yield f"{event} holds {event.account.balance:,} credits, and should hold {expected:,}"
