"""Ranking a round robin of heads-up matches."""

from collections.abc import Collection, Mapping, Sequence
from math import sqrt
from typing import NamedTuple

from holdem.winrate import Z_95


class Outcome(NamedTuple):
    """One side of a match."""

    won: float
    variance: float


class Standing(NamedTuple):
    entrant: int
    place: int  # shared by those whose difference from the first of them is not significant
    won: float
    margin: float  # half the 95% interval


Results = Mapping[int, Mapping[int, Outcome]]  # by entrant, then by opponent


def _total(results: Results, entrant: int, field: Collection[int]) -> Outcome:
    outcomes = [outcome for opponent, outcome in results[entrant].items() if opponent in field]
    return Outcome(sum(each.won for each in outcomes), sum(each.variance for each in outcomes))


def total_bankroll(results: Results) -> list[Standing]:
    order = sorted(results, key=lambda entrant: -_total(results, entrant, results).won)
    return _places(results, order, [results] * len(order))


def instant_run_off(results: Results) -> list[Standing]:
    """Drop the worst and recompute, until one is left. Each is judged in the field that it was dropped from."""
    totals = {entrant: _total(results, entrant, results).won for entrant in results}
    order, fields = list[int](), list[Collection[int]]()
    while totals:
        fields.append(set(totals) if len(totals) > 1 or not fields else fields[-1])
        order.append(worst := min(totals, key=totals.__getitem__))
        del totals[worst]
        for entrant in totals.keys() & results[worst].keys():
            totals[entrant] -= results[entrant][worst].won
    return _places(results, order[::-1], fields[::-1])


def _places(results: Results, order: Sequence[int], fields: Sequence[Collection[int]]) -> list[Standing]:
    standings: list[Standing] = []
    place = 1
    for rank, (entrant, field) in enumerate(zip(order, fields, strict=True), 1):
        leader = order[place - 1]
        own, leaders = _total(results, entrant, field), _total(results, leader, field)
        # Their own match moves the difference twice as far, which is four times its variance in all.
        variance = own.variance + leaders.variance + 2 * results[entrant].get(leader, Outcome(0, 0)).variance
        if abs(leaders.won - own.won) > Z_95 * sqrt(variance):
            place = rank
        standings.append(Standing(entrant, place, own.won, Z_95 * sqrt(own.variance)))
    return standings
