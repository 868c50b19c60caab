"""The luck of the board, as a control variate: for each street, the pots times the change in equity.

Given everything before it, a street's change in equity averages zero, however the bots play. So taking
luck away leaves the expected result as it was, and takes away much of the noise. Once everyone is
all-in, it is the all-in adjustment. Until then a good card also wins later bets, which `without_luck` allows for.
"""

from collections.abc import Iterator, Sequence
from functools import cache
from operator import mul
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from holdem import pots, ranks
from holdem.betting import Hand
from holdem.cards import BOARD_SIZES
from holdem.record import Replay

BOARDS = 128  # sampled for each deal before the flop and on it; the turn's are all tried
POTS_TO_COME = 3  # the most that later bets are taken to add to a pot


class Luck(NamedTuple):
    """In chips."""

    in_pots: float
    in_later_bets: float  # should they all be made


class Equities:
    """Of many deals at once, because one by one they would take longer than playing them."""

    def __init__(self, deals: Sequence[bytes], rng: np.random.Generator) -> None:
        cards = np.frombuffer(b"".join(deals), np.uint8).reshape(len(deals), -1)
        holes = cards[:, 5:].reshape(len(deals), 1, -1, 2)
        self._ranks = [_rank(holes, _boards(cards, known, rng)) for known in BOARD_SIZES]
        self._shares: dict[tuple[int, tuple[int, ...]], NDArray[np.float64]] = {}

    def luck(self, deal: int, replay: Replay, player: int) -> Luck:
        """In a hand that was played with the `deal`th of these deals."""
        in_pots = in_later_bets = 0.0
        for street, (contested, behind) in enumerate(_before_each_street(replay)):
            values = [value for value, _ in contested]
            changes = [self._change(deal, street, tuple(sorted(live)), player) for _, live in contested]
            in_pots += sum(map(mul, values, changes))
            in_later_bets += min(POTS_TO_COME * sum(values), behind) * changes[-1]  # they go into the last pot
        return Luck(in_pots, in_later_bets)

    def _change(self, deal: int, street: int, players: tuple[int, ...], player: int) -> float:
        if player not in players:
            return 0.0
        where = deal, players.index(player)
        return float(self._share(street + 1, players)[where] - self._share(street, players)[where])

    def _share(self, street: int, players: tuple[int, ...]) -> NDArray[np.float64]:
        if (street, players) not in self._shares:
            theirs = self._ranks[street][:, :, players]
            wins = theirs == theirs.min(axis=2, keepdims=True)
            self._shares[street, players] = (wins / wins.sum(axis=2, keepdims=True)).mean(axis=1)
        return self._shares[street, players]


def without_luck(results: ArrayLike, luck: ArrayLike) -> list[float]:
    """From independent results and the `Luck` of each.

    How much of the later bets is made depends on the bots, so it is fitted. Each half of the results gets the other's
    fit, which adds no bias.
    """
    in_pots, later = np.transpose(luck)
    left = results - in_pots
    halves = slice(0, None, 2), slice(1, None, 2)
    fits = [np.clip(later[half] @ left[half] / (later[half] @ later[half] or 1), 0, 1) for half in halves]
    return list((left - later * np.resize(fits[::-1], len(left))).tolist())


def _before_each_street(replay: Replay) -> Iterator[tuple[list[pots.Pot], int]]:
    """The pots, and the chips that can still be bet."""
    hand, street = Hand(replay.stakes, replay.record.stacks, replay.record.button), 0
    for move in replay.record.moves:
        hand.act(move)
        if hand.street > street:
            street += 1
            yield pots.side_pots(hand, hand.paid), sum(hand.stacks[player] for player in hand.live)
    yield from [(pots.final_pots(hand), 0)] * len(replay.run_out())


def _boards(cards: NDArray[np.uint8], known: int, rng: np.random.Generator) -> NDArray[np.intp]:
    """For each deal, ways to finish the board from its first `known` cards."""
    deals, missing = len(cards), 5 - known
    seen = np.zeros((deals, 52), bool)
    np.put_along_axis(seen, np.delete(cards, range(known, 5), axis=1), True, axis=1)
    unseen = np.nonzero(~seen)[1].reshape(deals, 1, -1)
    if missing < 2:
        rest = unseen.transpose(0, 2, 1) if missing else unseen[:, :, :0]
    else:  # each shuffle is cut into many boards
        per_shuffle = unseen.shape[2] // missing
        shuffles = rng.permuted(unseen.repeat(-(-BOARDS // per_shuffle), axis=1), axis=2)
        rest = shuffles[:, :, : per_shuffle * missing].reshape(deals, -1, missing)
    return np.concatenate([cards[:, None, :known].repeat(rest.shape[1], axis=1), rest], axis=2)


@cache
def _tables() -> list[tuple[NDArray[np.int64], NDArray[np.int16]]]:
    """`ranks`' two tables, filled in whole, as sorted arrays."""
    return [(np.array(sorted(t)), np.array([t[key] for key in sorted(t)], np.int16)) for t in ranks.whole_tables()]


def _rank(holes: NDArray[np.uint8], boards: NDArray[np.intp]) -> NDArray[np.int16]:
    """`ranks.rank_all`, by deal, board and player."""
    (products, unsuited), (suited_products, flushes) = _tables()
    prime, suit = np.array(ranks.PRIME), np.array(ranks.SUIT)
    found: NDArray[np.int16] = unsuited[
        products.searchsorted(prime[boards].prod(axis=2)[..., None] * prime[holes].prod(axis=3))
    ]
    flush = (ranks.NO_SUITS + suit[boards].sum(axis=2)[..., None] + suit[holes].sum(axis=3)) & ranks.FLUSH_BITS
    deal, board, player = where = flush.nonzero()
    seven = np.concatenate([boards[deal, board], holes[deal, 0, player]], axis=1)
    suited = np.where(suit[seven] == flush[where][:, None] >> 3, prime[seven], 1)
    found[where] = flushes[suited_products.searchsorted(suited.prod(axis=1))]
    return found
