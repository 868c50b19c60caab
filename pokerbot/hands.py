"""How good some cards are. Cards may come from a `GameState` or from events."""

import random
from collections.abc import Iterable

from holdem import cards as _cards
from holdem import ranks
from holdem.equity import against_random
from pokerbot.events import Card

Cards = Iterable[str | Card]


def hand_rank(cards: Cards) -> int:
    """The rank of the best five among five to seven cards: 1 is a royal flush, 7462 the worst."""
    numbers = _numbers(cards)
    if not 5 <= len(numbers) <= 7:
        raise ValueError(f"a hand has five to seven cards, not {len(numbers)}")
    return ranks.rank(numbers)


def hand_name(cards: Cards) -> str:
    """The kind of hand that five to seven cards make, such as "two pair"."""
    return ranks.describe(hand_rank(cards))


def equity(hole: Cards, board: Cards = (), opponents: int = 1, trials: int = 500) -> float:
    """The share of the pot, from 0 to 1, that `hole` wins against random hands in `trials` deals."""
    hole = list(hole)
    known = _numbers([*hole, *board])
    if len(hole) != 2 or len(known) > 7 or not 1 <= opponents <= 9 or trials < 1:
        raise ValueError("equity needs two hole cards, up to five board cards, 1 to 9 opponents and a trial")
    return against_random(known[:2], known[2:], opponents, trials, random.random)


def _numbers(cards: Cards) -> list[int]:
    numbers = [_cards.parse(str(card)) for card in cards]
    if len(set(numbers)) < len(numbers):
        raise ValueError("a card is given twice")
    return numbers
