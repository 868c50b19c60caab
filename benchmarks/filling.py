"""Millions of hands in minutes: a few real stints, recorded over and over for different Players and days.

It runs inside a site, through `Site.shell`.
"""

import random
from datetime import timedelta
from unittest import mock

from django.db import connection, transaction
from django.utils import timezone
from msgspec import structs

from accounts import ledger
from accounts.models import Transfer
from dealer import house
from dealer.client import Dealer
from dealer.orders import Played, Seat, Stint
from harness import seeding
from histories import rollups
from histories.models import Game
from histories.recorder import Participant, Recorder
from holdem.stakes import Stakes
from submissions import code
from submissions.models import Player
from tables.models import Room, Table
from tables.seating import purse_of

PLAYERS, TABLES = 100, 17
BOTS = ("tight", "random", "tight", "caller", "tight", "random")
HANDS_A_DAY = 110_000  # so that ten million take three months
# Each sitting is a flat-out stint and then some paced hands, a block each.
LONG, SINGLES = 1000, 2


def fill(hands: int, goal: int) -> None:
    """Up to `hands`, dated so that the hands up to `goal` would end today."""
    if not Player.objects.exclude(owner=None).exists():
        seeding.players(PLAYERS, sits=False)
        seeding.tables(TABLES)
    players, rng = list(Player.objects.exclude(owner=None)), random.Random(hands)
    Room.objects.update(grant=100_000)
    recorders = {table: Recorder(table.pk) for table in Table.objects.filter(row=None, window=None)}
    stint, samples = _samples()
    stored, now = sum(Game.objects.values_list("hands", flat=True)), timezone.now()
    while stored < hands:
        moment = now - timedelta(days=(goal - stored) / HANDS_A_DAY)
        table, seated = rng.choice(list(recorders)), rng.sample(players, len(BOTS))
        participants = [Participant(player.pk, player.current_id, seat) for seat, player in enumerate(seated, 1)]
        with mock.patch.object(timezone, "now", return_value=moment), transaction.atomic():
            for played in samples:
                recorders[table].record(stint, participants, _against(played, seated))
                stored += played.hands
            _settle(table, seated, samples)
    rollups.roll_up()
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            cursor.execute("ANALYZE")  # which its autovacuum would have done by now


def _settle(table: Table, seated: list[Player], stints: list[Played]) -> None:
    """The losers buy in and the winners cash out, so that the books balance."""
    assert table.account
    nets = [sum(played.outcomes[seat].tally.counts["net"] for played in stints) for seat in range(len(seated))]
    for net, player in sorted(zip(nets, seated, strict=True), key=lambda pair: pair[0]):
        if net < 0:
            ledger.transfer(purse_of(player), table.account, -net, Transfer.Reason.BUY_IN, table.name, player.pk)
        else:
            ledger.transfer(table.account, purse_of(player), net, Transfer.Reason.CASH_OUT, table.name, player.pk)


def _samples() -> tuple[Stint, list[Played]]:
    programs = [code.builds().of_source(house.source(name), trusted=True) for name in BOTS]
    seats = [Seat(str(index), program, 1000, str(index)) for index, program in enumerate(programs)]
    stint = Stint(b"fill", Stakes("nolimit", 5, 10), seats, 1, LONG, seconds=60)
    with Dealer() as dealer:
        return stint, [
            dealer.play(stint),
            *(dealer.play(structs.replace(stint, first_hand=n + 1, hands=1)) for n in range(SINGLES)),
        ]


def _against(played: Played, seated: list[Player]) -> Played:
    outcomes = []
    for outcome in played.outcomes:
        opponents = {str(seated[int(index)].pk): rate for index, rate in outcome.tally.by_opponent.items()}
        outcomes.append(
            structs.replace(outcome, tally=structs.replace(outcome.tally, by_opponent=opponents), starts=[])
        )
    return structs.replace(played, outcomes=outcomes)
