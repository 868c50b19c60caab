"""The rules of a freezeout that lie outside its hands: balancing tables, and places."""

import random
from collections.abc import Mapping, Sequence
from typing import TypeVar

TABLE_SIZE = 8

_T = TypeVar("_T")


def tables_needed(players: int) -> int:
    return -(-players // TABLE_SIZE)


def balance(tables: Sequence[Sequence[_T]], rng: random.Random) -> list[list[_T]]:
    """As few tables as will do, within one of each other in size, with as few moves as that takes.

    The tables keep their order. One that is broken comes back empty.
    """
    seated = [list(table) for table in tables]
    kept = sorted(seated, key=len, reverse=True)[: tables_needed(sum(map(len, seated)))]
    for table in seated:
        while table and not any(table is other for other in kept):
            min(kept, key=len).append(table.pop())
    while kept and len(fullest := max(kept, key=len)) - len(emptiest := min(kept, key=len)) > 1:
        emptiest.append(fullest.pop(rng.randrange(len(fullest))))
    return seated


def places(busts: Mapping[_T, tuple[int, int]], still_in: int) -> dict[_T, int]:
    """From the round in which each busted and the stack that they began it with. Equals share a place."""
    return {player: 1 + still_in + sum(other > bust for other in busts.values()) for player, bust in busts.items()}


def prizes(pool: int, percentages: Sequence[int], placed: Mapping[_T, int]) -> dict[_T, int]:
    """Those who share a place share the prizes of the places that they cover. What is left over goes to the top."""
    shares = list(percentages[: len(placed)])  # with fewer players than prizes, those who are there share it all
    won = {}
    for player, place in placed.items():
        tied = list(placed.values()).count(place)
        won[player] = pool * sum(shares[place - 1 : place - 1 + tied]) // (sum(shares) * tied)
    order = sorted(placed, key=placed.__getitem__)
    for player in order[: pool - sum(won.values())]:
        won[player] += 1
    return won
