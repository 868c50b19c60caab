"""Checking the books, at one moment, while the site runs."""

from django.db.models import F, Sum

from accounts import ledger
from accounts.models import Transfer
from histories import continuity
from histories.models import Game
from jobs.database import snapshot
from tables import seating
from tournaments import purse


def run() -> tuple[list[str], str]:
    """What is wrong, and what was checked."""
    with snapshot():
        problems = [
            *ledger.discrepancies(),
            *seating.discrepancies(),
            *continuity.discrepancies(),
            *purse.discrepancies(),
        ]
        hands = Game.objects.aggregate(kept=Sum(F("hands") - F("first_kept") + 1))["kept"] or 0
        return problems, f"All is accounted for: {Transfer.objects.count():,} transfers and {hands:,} hands."
