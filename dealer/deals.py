"""A stint's deals, with the cards spelled as bots know them."""

from collections.abc import Iterator

from msgspec import Struct

from dealer.orders import Stint
from holdem import deck
from holdem.cards import BOARD_SIZES, NAMES
from holdem.ranks import rank_all

# Code runs several times slower just after a switch between processes, so shuffling and ranking ahead pays.
BATCH = 50

_SPELLED = [name.lower() for name in NAMES]


class Deal(Struct):
    number: int  # of its hand
    cards: bytes
    board: bytes
    holes: list[bytes]
    spelled_boards: list[list[str]]  # by street
    spelled_holes: list[list[str]]
    ranks: list[int]  # should each player reach showdown


def deals(stint: Stint) -> Iterator[Deal]:
    end = stint.first_hand + stint.hands
    for start in range(stint.first_hand, end, BATCH):
        yield from [
            spell_out(number, deck.deal(stint.key, number + stint.deal_offset, len(stint.seats)))
            for number in range(start, min(start + BATCH, end))
        ]


def spell_out(number: int, cards: bytes) -> Deal:
    board, holes = deck.split(cards)
    spelled = [_SPELLED[card] for card in board]
    spelled_holes = [[_SPELLED[first], _SPELLED[second]] for first, second in holes]
    return Deal(
        number, cards, board, holes, [spelled[:size] for size in BOARD_SIZES], spelled_holes, rank_all(holes, board)
    )
