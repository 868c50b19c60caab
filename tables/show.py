"""Choosing which finished hands a table's viewers get to see. A table plays faster than it can be shown."""

import math
import time
from collections.abc import Callable

from accounts.viewers import Viewer
from histories import scenes
from histories.hands import OpenBlock, StoredHand
from tables import broadcast
from tables.models import Table

CANDIDATES = 20  # the newest hands of a block
LONGEST_WORTH_SEEING = 30  # moves


def interest(hand: StoredHand) -> float:
    """Big pots and showdowns, and above all hands that users' Players stayed in."""
    replay, players = hand.replay, hand.block.players
    users = sum(bool(players[index].owner_id) for index in replay.hand.live)
    too_long = max(0, len(hand.record.moves) - LONGEST_WORTH_SEEING)
    return math.log2(1 + replay.pot / replay.stakes.big_blind) + bool(replay.shown) + 2 * users - too_long / 4


class Show:
    def __init__(self, table: Table, update: Callable[..., object]) -> None:
        """`update` changes the table's row."""
        self._table_id = table.pk
        self._update = update
        self._last_number = table.showing["number"] if table.showing else None
        self._ends = 0.0
        self._has_users = False
        self._next: StoredHand | None = None

    def consider(self, block: OpenBlock) -> None:
        first, last = block.row.first_hand, block.row.last_hand
        hands = [StoredHand(block, number) for number in range(max(first, last - CANDIDATES + 1), last + 1)]
        if self._next and self._next.block.players == block.players:  # viewers want to see a newcomer
            hands.append(self._next)
        self._next = max(hands, key=interest)

    def clear_the_stage(self) -> None:
        """The next hand is shown at once, whatever else is playing or waiting."""
        self._next, self._ends = None, 0.0

    def advance(self) -> None:
        """Start the next replay if the last is over. House bots on their own give way to a newcomer at once."""
        if not (hand := self._next):
            return
        has_users = any(player.owner_id for player in hand.block.players)
        if time.time() < self._ends and (self._has_users or not has_users):
            return
        self._next, self._has_users = None, has_users
        skipped = hand.number - self._last_number - 1 if self._last_number else 0
        scene = scenes.of_hand(hand, Viewer()) | {"table": self._table_id, "starts": time.time(), "skipped": skipped}
        broadcast.send(broadcast.WATCHERS, {"type": "hand", "scene": scene})
        self._update(showing=scene)  # second, because it may have to wait for the database
        self._last_number, self._ends = hand.number, scene["starts"] + scene["duration"] / 1000

    def end(self) -> None:
        self._update(showing=None)
