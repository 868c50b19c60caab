"""A finished hand as it is kept, and what follows from it by the rules."""

from msgspec import Struct

from holdem import deck, pots, showdown
from holdem.betting import Hand
from holdem.cards import BOARD_SIZES
from holdem.stakes import Stakes


class Record(Struct, array_like=True, gc=False):
    """The order of these fields is part of the block format."""

    number: int
    started: int  # milliseconds since 1970
    button: int
    stacks: list[int]  # before the hand
    cards: bytes  # the whole deal, as `deck.deal` orders it, with board cards that never came
    moves: list[int]
    micros: list[int]  # the time that each move took
    finishing_stacks: list[int]
    faults: list[tuple[int, str]]  # the index of a move that the table made for a bot, and why


class Replay:
    """A record played through the rules again. It holds every card, hidden ones too."""

    def __init__(self, stakes: Stakes, record: Record) -> None:
        self.stakes = stakes
        self.record = record
        self.hand = Hand(stakes, record.stacks, record.button)
        for move in record.moves:
            self.hand.act(move)
        board, self.holes = deck.split(record.cards)
        self.is_over = self.hand.actor is None  # not yet, for a person who is in the hand
        self.shown = showdown.shown(self.hand) if self.is_over else []
        self.board = board if self.shown else board[: BOARD_SIZES[self.hand.street]]
        self.awards = showdown.settle(self.hand, board, self.holes) if self.is_over else []
        self.uncalled = pots.uncalled(self.hand)
        self.pot = self.hand.pot - self.uncalled[1]
        self.net = [after - before for after, before in zip(record.finishing_stacks, record.stacks, strict=True)]

    def deciders(self) -> list[int]:
        """Who made each move."""
        return [player for _, player, _, _, least_raise in self.hand.actions if least_raise is not None]

    def dealt_on(self, street: int) -> bytes:
        return self.board[BOARD_SIZES[street - 1] : BOARD_SIZES[street]]

    def run_out(self) -> range:
        """The streets that were dealt after the betting had ended."""
        return range(self.hand.street + 1, len(BOARD_SIZES) if self.shown else 0)
