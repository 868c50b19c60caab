"""Cards and made hands, as a commentator says them."""

from collections import Counter
from collections.abc import Sequence

from holdem import ranks
from holdem.cards import NAMES, RANKS

SUITS = {"c": ("♣", "clubs"), "d": ("♦", "diamonds"), "h": ("♥", "hearts"), "s": ("♠", "spades")}
_WORDS = ("two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "jack", "queen", "king", "ace")
_PHRASES = {
    "high card": "{top} high",
    "pair": "a pair of {0}",
    "two pair": "two pair, {0} and {1}",
    "three of a kind": "three {0}",
    "straight": "a straight to the {top}",
    "flush": "a flush, {top} high",
    "full house": "a full house, {0} full of {1}",
    "four of a kind": "four {0}",
    "straight flush": "a straight flush to the {top}",
}


def face(name: str) -> str:
    """`Th` as 10♥."""
    return name[0].replace("T", "10") + SUITS[name[1]][0]


def faces(cards: Sequence[int]) -> str:
    return " ".join(face(NAMES[card]) for card in cards)


def made_hand(five: Sequence[int]) -> str:
    """Such as `two pair, kings and nines`."""
    if (rank := ranks.rank(five)) == 1:
        return "a royal flush"
    kind, counts = ranks.describe(rank), Counter(RANKS.index(NAMES[card][0]) for card in five)
    words = [_WORDS[each] for each in sorted(counts, key=lambda each: (counts[each], each), reverse=True)]
    top = "five" if "straight" in kind and words[:2] == ["ace", "five"] else words[0]
    return _PHRASES[kind].format(*("sixes" if word == "six" else f"{word}s" for word in words), top=top)
