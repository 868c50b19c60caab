import random

import numpy as np
import pytest

from holdem import freezeout, standings
from holdem.luck import Equities, without_luck
from holdem.record import Replay
from tests.holdem.hands import random_replay
from tests.holdem.test_counting import CALL, FOLD, STAKES, finished


@pytest.mark.parametrize("entrants", range(2, 201))
def test_tables_stay_balanced_down_to_one_winner(entrants):
    rng, count = random.Random(entrants), freezeout.tables_needed(entrants)
    tables = [list(range(entrants))[index::count] for index in range(count)]
    while (left := sum(map(len, tables))) > 1:
        busted = set(rng.sample([player for table in tables for player in table], rng.randint(1, min(left - 1, 12))))
        before = [[player for player in table if player not in busted] for table in tables]
        tables = freezeout.balance(before, rng)
        sizes = [len(table) for table in tables if table]
        assert sorted(player for table in tables for player in table) == sorted(p for table in before for p in table)
        assert max(sizes) <= 8
        assert max(sizes) - min(sizes) <= 1
        assert len(sizes) == -(-sum(sizes) // 8)
        assert all(set(old) <= set(new) or set(new) <= set(old) for old, new in zip(before, tables, strict=True))


def test_players_who_bust_together_rank_by_their_starting_stacks():
    busts = {"early": (3, 900), "big": (7, 500), "small": (7, 100), "twin": (7, 100)}
    assert freezeout.places(busts, still_in=1) == {"big": 2, "small": 3, "twin": 3, "early": 5}


def test_prizes_are_shared_by_ties_and_add_up():
    assert freezeout.prizes(1001, [50, 30, 20], {"a": 1, "b": 2, "c": 3, "d": 3, "e": 5}) == {
        "a": 501,
        "b": 300,
        "c": 100,
        "d": 100,
        "e": 0,
    }
    assert freezeout.prizes(80, [50, 30, 20], {"a": 1, "b": 2}) == {"a": 50, "b": 30}


def results(wins, variance):
    table = standings.Results(1 + max(map(max, wins)))
    table.add(*zip(*wins, strict=True), list(wins.values()), variance)
    return table


def test_the_run_off_does_not_reward_beating_the_weakest():
    table = results({(0, 1): 10, (0, 2): 20, (1, 2): 500}, variance=1)
    assert [(each.entrant, each.place, each.won) for each in standings.total_bankroll(table)] == [
        (1, 1, 490),
        (0, 2, 30),
        (2, 3, -520),
    ]
    assert [(each.entrant, each.place) for each in standings.instant_run_off(table)] == [(0, 1), (1, 2), (2, 3)]


def test_a_difference_that_could_be_luck_is_a_tie():
    table = results({(0, 1): 10, (0, 2): 500, (1, 2): 500}, variance=100)
    for ranking in (standings.total_bankroll, standings.instant_run_off):
        assert [each.place for each in ranking(table)] == [1, 1, 3]


def test_rounding_does_not_break_a_tie():
    table = results({(0, 2): 0.1, (0, 3): 0.2, (1, 2): 0.3}, variance=0)
    assert [each.place for each in standings.total_bankroll(table)[:2]] == [1, 1]


def test_the_luck_of_the_river_is_exact():
    # Checked down for a pot of 20, but for 380 more on the turn, when the queens have two outs in 42 cards.
    replay = Replay(STAKES, finished([FOLD, CALL, CALL, 0, 0, 190, CALL]).record)
    equities = Equities([replay.record.cards], np.random.default_rng(1))
    aces, queens, folder = (equities.luck(0, replay, player).in_pots for player in range(3))
    assert (aces + queens, folder) == pytest.approx((0, 0))
    assert aces == pytest.approx(400 * 2 / 42 + 20 * (40 / 42 - 0.82), abs=1.5)


def test_luck_averages_zero_and_takes_out_variance():
    replays = [random_replay(seed, lambda rng: (STAKES, [60, 150, 400], rng.randrange(3))) for seed in range(6000)]
    equities = Equities([replay.record.cards for replay in replays], np.random.default_rng(1))
    for player in range(3):
        luck = np.array([equities.luck(deal, replay, player) for deal, replay in enumerate(replays)])
        nets = np.array([replay.net[player] for replay in replays])
        assert (abs(luck.mean(axis=0)) < 3 * luck.std(axis=0) / len(luck) ** 0.5).all()
        assert np.var(without_luck(nets, luck)) < 0.6 * nets.var()


def test_a_result_has_no_say_in_how_much_of_its_own_luck_is_taken_out():
    # The first and third are half luck, so the second and fourth lose half of theirs; and those have none to pass on.
    assert without_luck([5, 0, -5, 0], [(0, 10), (0, 4), (0, -10), (1, 0)]) == [5, -2, -5, -1]
    assert without_luck([7], [(2, 100)]) == [5]
