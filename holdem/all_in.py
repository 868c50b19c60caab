"""What hands that are face up can expect of the cards to come."""

import random
from collections.abc import Iterable, Sequence
from itertools import combinations
from math import comb
from operator import eq, truediv

from holdem import deck, pots
from holdem.betting import Hand
from holdem.cards import BOARD_SIZES
from holdem.equity import draws
from holdem.ranks import rank_all

ALL_IN_BOARDS = 100  # enough to take out all but a hundredth of an all-in's variance


def shares(
    holes: Sequence[bytes], board: bytes, contests: Sequence[Sequence[int]], most_boards: int, seed: bytes
) -> list[list[float]]:
    """For each contest, a list of indexes into `holes`, every player's expected share of it.

    Exact if there are no more than `most_boards` ways to finish the board; otherwise a sample of that many.
    """
    seen = board + b"".join(holes)
    unseen, missing = [card for card in range(52) if card not in seen], 5 - len(board)
    boards = min(comb(len(unseen), missing), most_boards)
    run_outs: Iterable[Sequence[int]] = (
        combinations(unseen, missing)
        if boards < most_boards
        else draws(unseen, missing, boards, random.Random(seed).random)
    )
    ranks = list(zip(*(rank_all(holes, (*board, *run_out)) for run_out in run_outs), strict=True))
    result = [[0.0] * len(holes) for _ in contests]
    # Whole columns at a time, which is quicker than a loop over the boards.
    for won, players in zip(result, contests, strict=True):
        best = list(map(min, zip(*(ranks[player] for player in players), strict=True)))
        wins = [list(map(eq, ranks[player], best)) for player in players]
        winners = list(map(sum, zip(*wins, strict=True)))
        for player, own in zip(players, wins, strict=True):
            won[player] = sum(map(truediv, own, winners)) / boards
    return result


def expected_nets(hand: Hand, cards: bytes) -> list[float]:
    """What each player would net on average, for a hand whose betting ended before the river."""
    board, holes = deck.split(cards)
    board, shown = board[: BOARD_SIZES[hand.street]], [holes[player] for player in hand.live]
    final = pots.final_pots(hand)
    contests = [[hand.live.index(player) for player in players] for _, players in final]
    nets = [0.0] * len(holes)
    for kind, player, chips, _, _ in hand.actions:
        if kind != "street":
            nets[player] -= chips
    player, excess = pots.uncalled(hand)
    nets[player] += excess
    # Seeded by public cards alone, so that the figure says nothing of a folded hand.
    seed = board + b"".join(shown)
    for (value, _), won in zip(final, shares(shown, board, contests, ALL_IN_BOARDS, seed), strict=True):
        for player, share in zip(hand.live, won, strict=True):
            nets[player] += value * share
    return nets
