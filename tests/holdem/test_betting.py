import pickle
import random

import pytest

from holdem import pots
from holdem.betting import FOLD, Hand, IllegalMoveError
from holdem.positions import next_button
from holdem.stakes import Stakes
from tests.holdem.hands import random_move, random_replay, random_table

FIXED = Stakes("limit", 5, 10, small_bet=10, big_bet=20)


def played(stakes, stacks, *moves):
    hand = Hand(stakes, stacks, button=len(stacks) - 1)
    for move in moves:
        hand.act(move)
    return hand


def offer(hand):
    return hand.actor, hand.to_call, hand.min_raise, hand.max_raise


def test_every_hand_ends_with_its_chips_conserved():
    for seed in range(5000):
        replay = random_replay(seed)
        assert sum(replay.net) == 0
        assert min(replay.record.finishing_stacks) >= 0
        assert all(replay.net[player] <= 0 for player, bet in enumerate(replay.hand.bets) if bet == FOLD)


def test_nobody_wins_more_from_an_opponent_than_they_put_in():
    for seed in range(3000):
        replay = random_replay(seed)
        paid = replay.hand.paid
        dead = replay.hand.pot - sum(paid)
        for player, net in enumerate(replay.net):
            assert net <= dead + sum(min(chips, paid[player]) for chips in paid) - paid[player]


def test_the_offered_range_is_exactly_what_is_accepted():
    for seed in range(120):
        rng = random.Random(seed)
        hand = Hand(*random_table(rng))
        while hand.actor is not None:
            before, accepted = pickle.dumps(hand), set()
            for move in range(-3, hand.stacks[hand.actor] + 3):
                trial = pickle.loads(before)
                try:
                    trial.act(move)
                    accepted.add(move)
                except IllegalMoveError:
                    assert vars(trial) == vars(hand)
            raises = range(hand.min_raise, hand.max_raise + 1) if hand.min_raise else []
            assert accepted == {FOLD, hand.to_call, *raises}
            assert hand.min_raise == hand.max_raise == 0 or hand.to_call < hand.min_raise <= hand.max_raise
            assert sum(value for value, _ in pots.side_pots(hand, hand.paid)) == hand.pot
            hand.act(random_move(rng, hand))


def test_the_minimum_raise_does_not_shrink_to_an_opponents_stack():
    assert offer(played(Stakes("nolimit", 5, 10), [12, 200])) == (1, 5, 15, 195)


def test_a_player_who_checked_cannot_raise_a_short_all_in():
    hand = played(Stakes("nolimit", 5, 10), [200, 14, 200], 10, 5, 0, 0, 4, 4)
    assert offer(hand) == (0, 4, 0, 0)


def test_a_short_blind_counts_in_full_towards_the_pot_limit():
    assert offer(played(Stakes("potlimit", 5, 10), [200, 4, 200])) == (2, 10, 20, 35)


def test_less_than_half_a_fixed_bet_may_be_completed():
    hand = played(FIXED, [200, 24, 200], 10, 5, 0, 10, 14)
    assert offer(hand) == (2, 14, 20, 20)


def test_four_bets_cap_a_street_heads_up_too():
    assert offer(played(FIXED, [200, 200], 15, 20, 20)) == (0, 10, 0, 0)


def test_nobody_raises_when_every_opponent_is_all_in():
    assert offer(played(Stakes("nolimit", 5, 10), [200, 50], 45)) == (0, 40, 0, 0)


def test_a_fold_starts_no_side_pot():
    hand = played(Stakes("nolimit", 5, 10), [200, 200, 30, 200], 30, 60, FOLD)
    assert pots.side_pots(hand, hand.paid) == [(75, [1, 2, 3]), (30, [1, 3])]


@pytest.mark.parametrize(
    ("occupied", "button", "big_blind", "expected"),
    [
        ([0, 2, 5], 0, 5, 2),
        ([0, 2, 5], 5, 2, 0),
        ([0, 5, 7], 2, 7, 5),
        ([2, 5], 0, 5, 5),  # the button left: moving on would give seat 5 the big blind again
        ([0, 2], 0, 5, 2),
        ([0, 5], 0, 5, 5),
    ],
)
def test_the_button_moves_on_and_nobody_posts_the_big_blind_twice(occupied, button, big_blind, expected):
    assert occupied[next_button(occupied, button, big_blind)] == expected
