"""Is the new bot better? Both play the same deals from every seat against the same opponents."""

from collections.abc import Iterable, Iterator
from itertools import islice, repeat
from operator import sub
from typing import Literal, NamedTuple

import numpy as np
from msgspec import Struct, structs

from dealer import match
from dealer.match import Part, Seatings
from dealer.orders import Program, Stint
from holdem import blocks
from holdem.betting import verb
from holdem.cards import BOARD_SIZES, spell
from holdem.luck import Equities, without_luck
from holdem.record import Replay
from holdem.winrate import WinRate

OPPONENTS = ("equity", "tight")
DEALS_A_BATCH = 1000
FORKS_KEPT = 20
# With fewer deals that differ, a few of them decide the interval, and it is too narrow too often.
LEAST_DIFFERING_DEALS = 30


class Fork(Struct):
    """A hand in which the two, having been told the same, chose differently."""

    hand: int
    cards: str
    board: str
    old: str
    new: str
    gain: float  # in big blinds, of the new over the old


class Comparison(Struct):
    difference: WinRate  # new less old, by deal
    differing_deals: int
    forked_hands: int
    forks: list[Fork]  # those that mattered most

    @property
    def answer(self) -> Literal["better", "worse", "can't tell yet"]:
        low, high = self.difference.interval or (0, 0)
        if self.differing_deals < LEAST_DIFFERING_DEALS or low <= 0 <= high:
            return "can't tell yet"
        return "better" if low > 0 else "worse"


class Pair(NamedTuple):
    """One deal in one seating."""

    player: int
    old: Replay
    new: Replay


def seatings(plan: Stint, new: Program) -> tuple[list[Stint], list[Stint]]:
    """The first seat of `plan` is the old bot's. The new one gets the same name, and every bot the same seed."""
    renewed = structs.replace(plan, seats=[structs.replace(plan.seats[0], program=new), *plan.seats[1:]])
    return match.seatings(plan, duplicate=True), match.seatings(renewed, duplicate=True)


def compare(plan: Stint, old: Seatings, new: Seatings) -> Comparison:
    result = Comparison(WinRate(), 0, 0, [])
    for deals, gains in batches(plan, old, new):
        result.difference += WinRate.of(gains, plan.stakes.big_blind)
        forks = [[fork for pair in pairs if (fork := _fork(pair))] for pairs in deals]
        result.differing_deals += sum(map(bool, forks))
        result.forked_hands += sum(map(len, forks))
        kept = result.forks + [fork for found in forks for fork in found]
        result.forks = sorted(kept, key=lambda fork: -abs(fork.gain))[:FORKS_KEPT]
    return result


def batches(plan: Stint, old: Seatings, new: Seatings) -> Iterator[tuple[list[tuple[Pair, ...]], list[float]]]:
    """Deals with their seatings, and for each the new bot's gain in chips a hand, with luck taken out."""
    players, rng = len(plan.seats), np.random.default_rng(list(plan.key))
    # Each rotation moves the first seat's bot back by one.
    by_seating = [
        map(Pair, repeat(-turn % players), _replays(old[turn]), _replays(new[turn])) for turn in range(players)
    ]
    by_deal = zip(*by_seating, strict=True)
    while deals := list(islice(by_deal, DEALS_A_BATCH)):
        equities = Equities([pairs[0].old.record.cards for pairs in deals], rng)
        gains = np.mean([[_gain(pair, equities, deal) for pair in pairs] for deal, pairs in enumerate(deals)], axis=1)
        yield deals, without_luck(gains[:, 0], gains[:, 1:])


def _replays(parts: Iterable[Part]) -> Iterator[Replay]:
    for part in parts:
        yield from blocks.unpack(part.played.block).replays()


def _gain(pair: Pair, equities: Equities, deal: int) -> tuple[float, ...]:
    """The new bot's less the old one's: in chips, and then in each part of `Luck`."""
    player, old, new = pair
    if old.record.moves == new.record.moves:
        return 0, 0, 0
    return tuple(map(sub, *((each.net[player], *equities.luck(deal, each, player)) for each in (new, old))))


def _fork(pair: Pair) -> Fork | None:
    player, old, new = pair
    street = 0
    for before, after in zip(old.hand.actions, new.hand.actions, strict=False):
        if before != after:
            if before[1] != player:  # an opponent's memory or random numbers had parted ways
                return None
            gain = (new.net[player] - old.net[player]) / old.stakes.big_blind
            board = spell(old.board[: BOARD_SIZES[street]])
            choices = (verb(each, street) + (f" {each[2]:,}" if each[2] else "") for each in (before, after))
            return Fork(old.record.number, spell(old.holes[player]), board, next(choices), next(choices), gain)
        street += before[0] == "street"
    return None
