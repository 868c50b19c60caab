import random
from collections import Counter

import deuces
import pytest

from holdem import blocks, cards, deck, equity, ranks
from holdem.winrate import WinRate
from tests.holdem.hands import random_replay


def parsed(text):
    return [cards.parse(name) for name in text.split()]


def test_ranks_agree_with_deuces():
    rng, evaluator = random.Random(1), deuces.Evaluator()
    for _ in range(20_000):
        hand = rng.sample(range(52), rng.randint(5, 7))
        theirs = [deuces.Card.new(cards.NAMES[card]) for card in hand]
        assert ranks.rank(hand) == evaluator.evaluate(theirs[:2], theirs[2:])


def test_the_winning_five_are_found_and_named():
    seven = parsed("Kh Ks 2c Kd 9h 9s 4d")
    assert cards.spell(ranks.best_five(seven)) == "KhKsKd9h9s"
    assert ranks.describe(ranks.rank(seven)) == "full house"


def test_aces_hold_85_percent_against_one_hand():
    share = equity.against_random(parsed("As Ah"), [], 1, 5000, random.Random(1).random)
    assert share == pytest.approx(0.852, abs=0.02)


def test_a_deal_depends_on_its_key_and_number_alone():
    assert deck.deal(b"a", 1, 10) == deck.deal(b"a", 1, 10)
    assert len({deck.deal(b"a", 1, 2), deck.deal(b"a", 2, 2), deck.deal(b"b", 1, 2)}) == 3
    assert len(set(deck.deal(b"a", 1, 10))) == 25


@pytest.mark.parametrize("place", [0, 5, 24])
def test_every_card_is_equally_likely(place):
    counts = Counter(deck.deal(b"key", number, 10)[place] for number in range(10_400))
    chi_square = sum((counts[card] - 200) ** 2 / 200 for card in range(52))
    assert chi_square < 88  # exceeded one time in a thousand at 51 degrees of freedom


def test_a_block_gives_back_its_hands():
    replay = random_replay(3)
    block = blocks.unpack(blocks.pack(replay.stakes, [replay.record] * 2))
    assert (block.stakes, block.record(1)) == (replay.stakes, replay.record)


def test_a_block_of_a_later_format_is_refused():
    with pytest.raises(ValueError, match="format 9"):
        blocks.unpack(b"\x09anything")


def test_win_rates_add_up_across_stakes():
    rate = WinRate.of([100, -300], 100) + WinRate.of([40, 20], 10)  # 1, -3, 4 and 2 big blinds
    assert rate.bb_per_100 == 100
    assert rate.interval == pytest.approx((-188.5, 388.5), abs=0.1)
    assert WinRate.of([5], 10).interval is None
