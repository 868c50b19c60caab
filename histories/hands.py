"""Stored hands, and which of their cards a viewer may see."""

from collections.abc import Iterable, Iterator
from datetime import UTC, datetime
from functools import cached_property

from django.urls import reverse

from accounts.viewers import Viewer
from histories.models import Block, Game, Sitting
from holdem import blocks
from holdem.record import Replay
from submissions.models import Player


def may_see_cards(viewer: Viewer, player: Player, block: "OpenBlock | None" = None) -> bool:
    """Whether `viewer` may see the cards that `player` did not show: in the hands of `block`, or else in all hands.

    Nothing else decides that.
    """
    if block and block.game.duplicate and any(viewer.is_insider(side.owner_id) for side in block.players):
        return True
    return bool(block and block.game.cards_open) or viewer.is_insider(player.owner_id)


class OpenBlock:
    def __init__(self, row: Block, sittings: list[Sitting]) -> None:
        self.row = row
        self.sittings = sittings
        self.game = sittings[0].game
        self.players = [sitting.player for sitting in sittings]
        self.names = [str(player) for player in self.players]
        self.told_names = [sitting.alias or str(sitting.player) for sitting in sittings]

    @cached_property
    def content(self) -> blocks.Block:
        return blocks.unpack(bytes(self.row.data))


def open_blocks(rows: Iterable[Block]) -> Iterator[OpenBlock]:
    """With one query for the players of them all."""
    rows = list(rows)
    wanted = {pk for row in rows for pk in row.sittings}
    sittings = Sitting.objects.select_related("game", "player__owner").in_bulk(wanted)
    return (OpenBlock(row, [sittings[pk] for pk in row.sittings]) for row in rows)


class StoredHand:
    def __init__(self, block: OpenBlock, number: int) -> None:
        self.block = block
        self.number = number
        self.record = block.content.record(number - block.row.first_hand)

    @cached_property
    def replay(self) -> Replay:
        return Replay(self.block.content.stakes, self.record)

    @property
    def started(self) -> datetime:
        return datetime.fromtimestamp(self.record.started / 1000, UTC)

    def get_absolute_url(self) -> str:
        return reverse("hand", args=[self.block.game.pk, self.number])

    def known_to(self, viewer: Viewer) -> set[int]:
        """The players whose cards `viewer` may see from the deal on."""
        return {index for index, player in enumerate(self.block.players) if may_see_cards(viewer, player, self.block)}

    def visible_to(self, viewer: Viewer) -> set[int]:
        return self.known_to(viewer) | set(self.replay.shown)


def between(game: Game, first: int, last: int) -> Iterator[StoredHand]:
    """Those of these hands that are kept, in order."""
    rows = Block.objects.filter(game=game, first_hand__lte=last).order_by("first_hand")
    start = rows.filter(first_hand__lte=first).values_list("first_hand", flat=True).last() or first
    for block in open_blocks(rows.filter(first_hand__gte=start)):
        numbers = range(max(first, block.row.first_hand), min(last, block.row.last_hand) + 1)
        yield from (StoredHand(block, number) for number in numbers)


def find(game: Game | int, number: int) -> StoredHand | None:
    rows = Block.objects.filter(game=game, first_hand__lte=number).order_by("-first_hand")[:1]
    return next((StoredHand(block, number) for block in open_blocks(rows) if number <= block.row.last_hand), None)
