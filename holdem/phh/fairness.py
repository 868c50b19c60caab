"""Checking an event's deals against its key, once that is published."""

import hashlib
from typing import NamedTuple

from holdem import deck
from holdem.positions import clockwise_from


class Deal(NamedTuple):
    """Which deal a hand had. PHH keeps it as `_deal`."""

    label: str  # the table or match, and the attempt
    number: int
    button: int  # its index among the seats, in whose order the cards were dealt


def key_hash(key: bytes) -> str:
    return hashlib.sha256(key).hexdigest()


def cards(key: bytes, deal: Deal, players: int) -> tuple[bytes, list[bytes]]:
    """The board, and the hole cards from p1 on."""
    board, holes = deck.split(deck.deal(deck.derive(key, deal.label), deal.number, players))
    return board, [holes[seat] for seat in clockwise_from(deal.button + 1, players)]
