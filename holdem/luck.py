"""The luck of the board, as a control variate: for each street, the pots times the change in equity.

Given everything before it, a street's change in equity averages zero, however the bots play. So taking
luck away leaves the expected result as it was, and takes away much of the noise. Once everyone is
all-in, it is the all-in adjustment.
"""

from collections.abc import Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray

from holdem import pots, ranks
from holdem.betting import Hand
from holdem.cards import BOARD_SIZES
from holdem.record import Replay

BOARDS = 128  # sampled for each deal before the flop and on it; the turn's are all tried


class Equities:
    """Of many deals at once, because one by one they would take longer than playing them."""

    def __init__(self, deals: Sequence[bytes], rng: np.random.Generator) -> None:
        cards = np.frombuffer(b"".join(deals), np.uint8).reshape(len(deals), -1)
        holes = cards[:, 5:].reshape(len(deals), 1, -1, 2)
        self._ranks = [_rank(holes, _boards(cards, known, rng)) for known in BOARD_SIZES]
        self._shares: dict[tuple[int, tuple[int, ...]], NDArray[np.float64]] = {}

    def luck(self, deal: int, replay: Replay) -> list[float]:
        """Each player's luck, in chips, in a hand that was played with the `deal`th of these deals."""
        luck = [0.0] * len(replay.holes)
        for street, contested in enumerate(_pots_before_each_street(replay)):
            for value, live in contested:
                players = tuple(sorted(live))
                changes = self._share(street + 1, players)[deal] - self._share(street, players)[deal]
                for player, change in zip(players, changes.tolist(), strict=True):
                    luck[player] += value * change
        return luck

    def _share(self, street: int, players: tuple[int, ...]) -> NDArray[np.float64]:
        if (street, players) not in self._shares:
            theirs = self._ranks[street][:, :, players]
            wins = theirs == theirs.min(axis=2, keepdims=True)
            self._shares[street, players] = (wins / wins.sum(axis=2, keepdims=True)).mean(axis=1)
        return self._shares[street, players]


def _pots_before_each_street(replay: Replay) -> list[list[pots.Pot]]:
    hand, before = Hand(replay.stakes, replay.record.stacks, replay.record.button), list[list[pots.Pot]]()
    for move in replay.record.moves:
        hand.act(move)
        if hand.street > len(before):
            before.append([(value, live.copy()) for value, live in pots.side_pots(hand, hand.paid)])
    return before + [pots.final_pots(hand)] * len(replay.run_out())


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
