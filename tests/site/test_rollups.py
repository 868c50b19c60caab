from datetime import date
from itertools import combinations_with_replacement

import pytest

from histories import rollups, statistics
from histories.models import Game, Summary
from histories.search import page
from histories.selection import Selection
from pokersite import audit
from tests.site import room
from tests.site.test_histories import MIXER

DAYS = [date(2027, 1, 30), date(2027, 1, 31), date(2027, 2, 1), date(2027, 2, 28), date(2027, 3, 1), date(2027, 3, 2)]


@pytest.fixture
def table(alice, bob, clock):
    """Five hands on each of the days. The last is today."""
    room.player(alice, MIXER), room.player(bob, MIXER)
    table = room.table(buy_in=20_000)
    room.settle()
    for day in DAYS:
        clock.set(f"{day}T12:00Z")
        room.run(table, 5)
    return table


def figures(**filters):
    report = statistics.Report(statistics.summaries(Selection(**filters)))
    tally = report.tally
    curve = sum(segment.hands for segment in report.curve)
    return tally.counts, tally.times, tally.played_holding, round(tally.rate.squares, 6), curve, report.biggest_wins


def test_rolling_up_changes_no_figure_for_any_dates(table, alice):
    bot = alice.players.get()
    ranges = [*combinations_with_replacement(DAYS, 2), *((day, None) for day in DAYS), *((None, day) for day in DAYS)]
    cases = [{"since": since, "until": until} for since, until in ranges] + [{}, {"game": table.game}]
    before = [figures(player=bot, **case) for case in cases], statistics.leaderboard("all").provisional[0].result.net
    rollups.roll_up(), rollups.roll_up()
    assert (
        [figures(player=bot, **case) for case in cases],
        statistics.leaderboard("all").provisional[0].result.net,
    ) == before
    assert sorted(statistics.summaries(Selection(player=bot)).values_list("span", "hands")) == [
        *(("fresh", 5), ("month", 5), ("month", 10), ("month", 10))
    ]
    room.assert_books_balance()


def test_a_hidden_game_is_rolled_up_only_once_it_is_shown(table, alice):
    Game.objects.update(hidden=True)
    rollups.roll_up()
    assert not statistics.summaries(Selection()).exists()
    Game.objects.update(hidden=False)
    rollups.roll_up()
    assert figures(user=alice)[0]["hands"] == 30


def test_the_audit_finds_a_roll_up_that_is_off(table):
    rollups.roll_up()
    Summary.objects.filter(span="month", day=DAYS[2]).delete()
    assert audit.run()[0] == ["The statistics by month count 30 hands, and should count 50"]


def test_dates_find_the_hands_that_the_statistics_count(table, alice):
    for whose in ({}, {"game": table.game}, {"user": alice}):
        hits, _ = page(Selection(since=DAYS[1], until=DAYS[3], **whose))
        assert [hit.hand.number for hit in hits] == list(range(20, 5, -1))
