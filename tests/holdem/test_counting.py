import re
import tomllib
from collections import Counter

import pytest

from holdem import cards, pots, showdown
from holdem.betting import FOLD, Hand
from holdem.counting import COUNTS, Finished, count
from holdem.deck import split
from holdem.record import Record
from holdem.stakes import Stakes
from holdem.tally import Tally
from tests import needs
from tests.holdem.hands import random_replay

STAKES = Stakes("nolimit", 5, 10)
ACES_QUEENS_JACKS = "Kc 9d 4c 3d 8h As Ah Qs Qh Js Jh"
CALL = None


def finished(moves, stacks=(200, 200, 200), deal=ACES_QUEENS_JACKS, stakes=STAKES):
    """The last player has the button. A move may be a function of the hand."""
    hand, made = Hand(stakes, stacks, len(stacks) - 1), []
    for move in moves:
        made.append(hand.to_call if move is CALL else move(hand) if callable(move) else move)
        hand.act(made[-1])
    assert hand.actor is None
    dealt = bytes(map(cards.parse, deal.split()))
    won = showdown.settle(hand, *split(dealt))
    record = Record(
        1, 0, len(stacks) - 1, list(stacks), dealt, made, [1234] * len(made), pots.finishing_stacks(hand, won), []
    )
    return Finished(hand, record, won)


def tallies(*hands):
    counted = count(hands, "abcdef"[: len(hands[0].record.stacks)], hands[0].hand.stakes.big_blind)
    return [each.tally for each in counted]


def marks(hand):
    return [{name: tally.counts[name] for name in COUNTS if tally.counts[name]} for tally in tallies(hand)]


def test_a_walk_gives_the_big_blind_no_decision():
    assert marks(finished([FOLD, FOLD])) == [{"preflop_hands": 1}, {}, {"preflop_hands": 1}]


def test_checking_the_big_blind_is_not_voluntary():
    small, big, button = marks(finished([FOLD, CALL, CALL, 10, FOLD]))
    assert small == {"preflop_hands": 1, "vpip": 1, "flops": 1, "bets_and_raises": 1}
    assert (big, button) == ({"preflop_hands": 1, "flops": 1}, {"preflop_hands": 1})


def test_only_the_second_raise_is_a_three_bet():
    small, big, button = marks(finished([30, 85, FOLD, 170, FOLD]))
    assert small == {"preflop_hands": 1, "vpip": 1, "pfr": 1, "three_bet_chances": 1, "three_bets": 1}
    assert (big, button) == ({"preflop_hands": 1}, {"preflop_hands": 1, "vpip": 1, "pfr": 1})


def test_facing_an_all_in_that_cannot_be_raised_is_no_chance_to_three_bet():
    small, _, _ = marks(finished([200, CALL, FOLD]))
    assert small == {"preflop_hands": 1, "vpip": 1, "flops": 1, "showdowns": 1, "showdowns_won": 1}


def test_aggression_counts_each_action_after_the_flop():
    small, big, _ = tallies(finished([FOLD, CALL, CALL, 10, 30, CALL, 0, 20, CALL, 0, 0]))
    assert (small.share("bets_and_raises", "calls"), big.share("bets_and_raises", "calls")) == (0.5, None)
    assert (small.share("showdowns_won", "showdowns"), big.share("showdowns", "flops")) == (1, 1)


def test_an_all_in_on_the_turn_is_paid_at_its_exact_equity():
    # The queens have two outs in 44 cards, for a pot of 400.
    aces, queens, folder = tallies(finished([FOLD, CALL, CALL, 0, 0, 190, CALL]))
    assert (aces.rate.total, queens.rate.total, folder.adjusted.total) == (20, -20, 0)
    assert (aces.adjusted.total, queens.adjusted.total) == pytest.approx((40 * 42 / 44 - 20, 40 * 2 / 44 - 20))


def test_sampled_equity_is_unbiased_and_sums_to_zero():
    luck = []
    for seed in range(1500):
        replay = random_replay(seed)
        counted = count([Finished(replay.hand, replay.record, replay.awards)], "abcdefghij"[: len(replay.net)], 1)
        assert sum(each.adjusted_nets[0] for each in counted) == pytest.approx(0, abs=1e-6)
        luck.append(counted[0].nets[0] - counted[0].adjusted_nets[0])
    assert abs(sum(luck)) < 3 * sum(each**2 for each in luck) ** 0.5


def test_positions_opponents_holdings_and_times():
    small, _, button = tallies(finished([CALL, CALL, FOLD, *[0] * 6]))
    assert {name: rate.total for name, rate in small.by_opponent.items()} == {"b": 1, "c": 1}
    assert (list(small.by_position), list(button.by_position), small.played_holding) == (["SB"], ["BTN"], {"AA": 1})
    assert (small.time_at(0.5), small.extremes, Tally().time_at(0.5)) == (1300, [(2, 1, 0)], None)


def test_tallies_add_up_to_the_tally_of_all_the_hands():
    hands = [finished(moves) for moves in ([FOLD, FOLD], [30, 85, FOLD, 170, FOLD], [200, CALL, FOLD])] * 50
    whole, summed = tallies(*hands)[0], Tally()
    for hand in hands:
        summed.add(tallies(hand)[0])
    assert (summed.counts, summed.rate, summed.times, summed.by_holding) == (
        whole.counts,
        whole.rate,
        whole.times,
        whole.by_holding,
    )
    assert len(summed.curve) <= 60
    assert [sum(column) for column in zip(*summed.curve, strict=True)] == pytest.approx(
        [sum(c) for c in zip(*whole.curve, strict=True)]
    )


def recount(history):
    """The definitions, read plainly off the text of a hand. It knows nothing of the engine."""
    text = "|".join(history["actions"])
    preflop, _, later = text.partition("d db")
    counts = [Counter() for _ in history["players"]]
    bets, raises = [50, 100, 0, 0, 0, 0], 0
    for seat, verb, amount in re.findall(r"p(\d) (f|cc|cbr) ?(\d*)", preflop):
        me, own = int(seat) - 1, counts[int(seat) - 1]
        own["preflop_hands"] = 1
        own["vpip"] |= verb == "cbr" or (verb == "cc" and bets[me] < max(bets))
        own["pfr"] |= verb == "cbr"
        own["three_bet_chances"] += raises == 1 and max(bets) < 10_000
        own["three_bets"] += raises == 1 and verb == "cbr"
        raises += verb == "cbr"
        bets[me] = int(amount) if amount else max(bets) if verb == "cc" else bets[me]
    for street in later.split("d db"):
        for me, own in enumerate(counts):
            own["bets_and_raises"] += street.count(f"p{me + 1} cbr")
            own["calls"] += street.partition("cbr")[2].count(f"p{me + 1} cc")
    stayed = [me for me in range(6) if f"p{me + 1} f" not in text]
    for me, own in enumerate(counts):
        own["flops"] = bool(later) and f"p{me + 1} f" not in preflop
        own["showdowns"] = me in stayed and len(stayed) > 1
        own["showdowns_won"] = own["showdowns"] and history["finishing_stacks"][me] >= 10_000
    return counts


def test_the_counters_agree_with_a_plain_recount_of_real_hands():
    histories = list(tomllib.loads(needs.shared("hands/pluribus.phhs").read_text()).values())
    hands, expected = [], [Counter() for _ in range(6)]
    for history in histories:
        text = "|".join(history["actions"])
        board, holes = ("".join(re.findall(pattern, text)) for pattern in (r"d db (\w+)", r"d dh p\d (\w+)"))
        spare = [name for name in cards.NAMES if name not in board + holes]
        deal = " ".join((re.findall("..", board) + spare)[:5] + re.findall("..", holes))
        moves = [
            FOLD if verb == "f" else (lambda hand, to=to: int(to) - hand.bets[hand.actor]) if to else CALL
            for verb, to in re.findall(r"p\d (f|cc|cbr) ?(\d*)", text)
        ]
        hands.append(finished(moves, [10_000] * 6, deal, Stakes("nolimit", 50, 100)))
        for total, counts in zip(expected, recount(history), strict=True):
            total.update(counts)
    for tally, total in zip(tallies(*hands), expected, strict=True):
        assert {name: tally.counts[name] for name in COUNTS} == {name: total[name] for name in COUNTS}
