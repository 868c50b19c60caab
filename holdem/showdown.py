"""Turning the cards over."""

from collections.abc import Sequence

from holdem.betting import Hand
from holdem.pots import Award, awards
from holdem.ranks import rank_all


def shown(hand: Hand) -> list[int]:
    """The players whose cards a finished hand made public: everyone who reached showdown."""
    return hand.live if len(hand.live) > 1 else []


def settle(hand: Hand, board: Sequence[int], holes: Sequence[Sequence[int]]) -> list[Award]:
    players = shown(hand)
    ranks = rank_all([holes[player] for player in players], board) if players else []
    return awards(hand, dict(zip(players, ranks, strict=True)))
