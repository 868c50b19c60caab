"""How much of a pot a hand can expect against unknown cards."""

from collections.abc import Callable, Iterator, Sequence

from holdem.ranks import rank_all

Chance = Callable[[], float]


def draws(unseen: list[int], size: int, count: int, chance: Chance) -> Iterator[list[int]]:
    """Cuts each shuffle into many draws. That is as unbiased as a shuffle a draw, and more even."""
    while count:
        unseen.sort(key=lambda _: chance())  # twice as quick as random.shuffle
        ends = range(size, len(unseen) + 1, size)[:count]
        yield from [unseen[end - size : end] for end in ends]
        count -= len(ends)


def against_random(hole: Sequence[int], board: Sequence[int], opponents: int, trials: int, chance: Chance) -> float:
    """The mean share of the pot over `trials` deals of the opponents' cards and the rest of the board."""
    unseen = [card for card in range(52) if card not in hole and card not in board]
    missing = 5 - len(board)
    needed = missing + 2 * opponents
    share = 0.0
    for drawn in draws(unseen, needed, trials, chance):
        others = [drawn[first : first + 2] for first in range(missing, needed, 2)]
        ranks = rank_all([hole, *others], [*board, *drawn[:missing]])
        if ranks[0] == min(ranks):
            share += 1 / ranks.count(ranks[0])
    return share / trials
