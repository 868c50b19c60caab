"""Which waiting Player goes to which table. No database: the lobby asks, and carries out the answer."""

import random
from collections.abc import Sequence
from typing import NamedTuple


class Venue(NamedTuple):
    free: int  # seats that are empty, or that a house bot can give up
    players: int  # users' Players there now
    insiders: frozenset[int]  # who sees their cards
    appeal: int = 0  # breaks ties: a table that is already playing comes first


class Guest(NamedTuple):
    tables: Sequence[int]  # indexes of the venues that will do
    insiders: frozenset[int]


def place(venues: Sequence[Venue], queue: Sequence[Guest], rng: random.Random) -> dict[int, int]:
    """A venue for each guest who gets a seat. The front of the queue is served first.

    Filling the fullest tables decides who plays, and at how few tables. Those guests are then dealt
    out over those tables at random and evenly, so that opponents change and nobody is left alone.
    """
    packed = _greedy(venues, dict(enumerate(queue)), fullest=True)
    used = set(packed.values())
    chosen = {
        index: queue[index]._replace(tables=[table for table in queue[index].tables if table in used])
        for index in rng.sample(list(packed), len(packed))
    }
    mixed = _greedy(venues, chosen, fullest=False)
    return mixed if len(mixed) == len(packed) else packed


def _greedy(venues: Sequence[Venue], guests: dict[int, Guest], fullest: bool) -> dict[int, int]:
    venues, placed = list(venues), {}
    for index, guest in guests.items():
        fitting = [
            table for table in guest.tables if venues[table].free and not venues[table].insiders & guest.insiders
        ]
        if fitting:
            table = max(fitting, key=lambda t: (venues[t].players * (1 if fullest else -1), venues[t].appeal))
            free, players, insiders, appeal = venues[table]
            venues[table] = Venue(free - 1, players + 1, insiders | guest.insiders, appeal)
            placed[index] = table
    return placed
