"""Ranking a round robin of heads-up matches."""

from collections.abc import Sequence
from math import sqrt
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from holdem.winrate import Z_95

ROUNDING = 1e-6  # equal results, added in another order, differ by less

Entrants = Sequence[int] | NDArray[np.int_]
Field = NDArray[np.bool_]  # who is in it, by entrant


class Results:
    """Entrants are numbered from 0. Each table is by entrant and then by opponent."""

    def __init__(self, entrants: int) -> None:
        self.won, self.variance = np.zeros((2, entrants, entrants))

    def add(self, first: Entrants, second: Entrants, won: ArrayLike, variance: ArrayLike) -> None:
        """Matches by column, with what each first entrant won. A pair meets once."""
        self.won[first, second], self.won[second, first] = won, np.negative(won)
        self.variance[first, second] = self.variance[second, first] = variance

    def everyone(self) -> Field:
        return np.ones(len(self.won), bool)


class Standing(NamedTuple):
    entrant: int
    place: int  # shared by those whose difference from the first of them is not significant
    won: float
    margin: float  # half the 95% interval


def total_bankroll(results: Results) -> list[Standing]:
    order = np.argsort(-results.won.sum(axis=1), kind="stable").tolist()
    return _places(results, order, [results.everyone()] * len(order))


def instant_run_off(results: Results) -> list[Standing]:
    """Drop the worst and recompute, until one is left. Each is judged in the field that it was dropped from."""
    left, totals = results.everyone(), results.won.sum(axis=1)
    order, fields = list[int](), list[Field]()
    while left.any():
        fields.append(left.copy() if left.sum() > 1 or not fields else fields[-1])
        order.append(worst := int(np.where(left, totals, np.inf).argmin()))
        left[worst] = False
        totals -= results.won[:, worst]
    return _places(results, order[::-1], fields[::-1])


def _places(results: Results, order: Sequence[int], fields: Sequence[Field]) -> list[Standing]:
    standings: list[Standing] = []
    place = 1
    for rank, (entrant, field) in enumerate(zip(order, fields, strict=True), 1):
        pair = [entrant, order[place - 1]]
        won, leader_won = results.won[pair].sum(axis=1, where=field).tolist()
        variance, leader_variance = results.variance[pair].sum(axis=1, where=field).tolist()
        # Their own match moves the difference twice as far, which is four times its variance in all.
        of_difference = variance + leader_variance + 2 * results.variance[pair[0], pair[1]]
        if abs(leader_won - won) > Z_95 * sqrt(of_difference) + ROUNDING:
            place = rank
        standings.append(Standing(entrant, place, won, Z_95 * sqrt(variance)))
    return standings
