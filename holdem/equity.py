"""How much of a pot a hand can expect against unknown cards."""

from collections.abc import Callable, Sequence

from holdem.ranks import rank_all

Sampler = Callable[[list[int], int], list[int]]


def against_random(hole: Sequence[int], board: Sequence[int], opponents: int, trials: int, sample: Sampler) -> float:
    """The mean share of the pot over `trials` deals of the opponents' cards and the rest of the board."""
    unseen = [card for card in range(52) if card not in hole and card not in board]
    missing = 5 - len(board)
    needed = missing + 2 * opponents
    share = 0.0
    for _ in range(trials):
        drawn = sample(unseen, needed)
        others = [drawn[first : first + 2] for first in range(missing, needed, 2)]
        ranks = rank_all([hole, *others], [*board, *drawn[:missing]])
        if ranks[0] == min(ranks):
            share += 1 / ranks.count(ranks[0])
    return share / trials
