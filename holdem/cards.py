"""A card is a number from 0 to 51: four times its rank plus its suit."""

from collections.abc import Iterable
from functools import cache

RANKS = "23456789TJQKA"
SUITS = "cdhs"
NAMES = [rank + suit for rank in RANKS for suit in SUITS]
BOARD_SIZES = (0, 3, 4, 5)  # by street

_BY_NAME = {name.lower(): card for card, name in enumerate(NAMES)}


def parse(name: str) -> int:
    """Read a name such as `As`, in any letter case."""
    try:
        return _BY_NAME[name.lower()]
    except KeyError:
        raise ValueError(f"{name!r} is not a card") from None


def spell(cards: Iterable[int]) -> str:
    return "".join(NAMES[card] for card in cards)


@cache
def holding(first: int, second: int) -> str:
    """One of the 169 starting hands, such as `AKs`, `T9o` or `77`."""
    low, high = sorted((first // 4, second // 4))
    return RANKS[high] + RANKS[low] + ("" if low == high else "s" if first % 4 == second % 4 else "o")
