"""Hand ranks, on deuces' scale: 1 is a royal flush and 7462 the worst high card."""

from collections.abc import Iterable, Sequence
from functools import cache
from itertools import combinations, combinations_with_replacement
from math import prod

WORST = 7462

_PRIMES = (2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41)
PRIME = [_PRIMES[card // 4] for card in range(52)]
# Each suit is counted in a hex digit that starts at 3, so a fifth card sets the digit's top bit.
SUIT = [1 << 4 * (card % 4) for card in range(52)]
NO_SUITS, FLUSH_BITS = 0x3333, 0x8888


class _Table(dict[int, int]):
    """Ranks by product of primes. deuces gives five cards; six and seven are filled in on first use."""

    def __missing__(self, product: int) -> int:
        best = self[product] = min([self[product // prime] for prime in _PRIMES if not product % prime])
        return best


@cache
def _tables() -> tuple[_Table, _Table]:
    # Imported late: a bot that never ranks a hand starts sooner.
    from deuces.lookup import LookupTable

    source = LookupTable()
    return _Table(source.unsuited_lookup), _Table(source.flush_lookup)


def whole_tables() -> tuple[dict[int, int], dict[int, int]]:
    """Both tables with every entry for up to seven cards, for looking up many hands at once."""
    unsuited, flushes = _tables()
    for table, most_alike in ((unsuited, 4), (flushes, 1)):
        products = {prod(five) for five in combinations_with_replacement(_PRIMES, 5)} & table.keys()
        for _ in range(2):
            products = {product * prime for product in products for prime in _PRIMES if product % prime**most_alike}
            for product in products:
                table[product]
    return unsuited, flushes


def rank_all(holes: Iterable[Sequence[int]], board: Sequence[int]) -> list[int]:
    """The rank of each pair of hole cards with a board of three to five."""
    unsuited, flushes = _tables()
    product, suits = 1, NO_SUITS
    for card in board:
        product *= PRIME[card]
        suits += SUIT[card]
    ranks = []
    for first, second in holes:
        flush = (suits + SUIT[first] + SUIT[second]) & FLUSH_BITS
        if flush:
            ranks.append(flushes[prod(PRIME[c] for c in (first, second, *board) if SUIT[c] == flush >> 3)])
        else:
            ranks.append(unsuited[product * PRIME[first] * PRIME[second]])
    return ranks


def rank(cards: Sequence[int]) -> int:
    """The rank of the best five among five to seven cards."""
    return rank_all([cards[:2]], cards[2:])[0]


def best_five(cards: Sequence[int]) -> tuple[int, ...]:
    return min(combinations(cards, 5), key=rank)


def describe(hand_rank: int) -> str:
    """The name of a rank's class, such as `full house`."""
    from deuces.lookup import LookupTable

    worst_of_class = min(worst for worst in LookupTable.MAX_TO_RANK_CLASS if hand_rank <= worst)
    name: str = LookupTable.RANK_CLASS_TO_STRING[LookupTable.MAX_TO_RANK_CLASS[worst_of_class]]
    return name.lower()
