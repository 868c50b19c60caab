"""Finding hands, newest first. Indexes choose the blocks; the hands in them are then tried one by one."""

import time
from collections.abc import Iterator
from datetime import date, datetime, timedelta
from itertools import accumulate
from typing import Any, NamedTuple

from django.db.models import F, Max, Min, Q, QuerySet, Subquery, Value
from django.utils import timezone

from histories.hands import StoredHand, open_blocks
from histories.models import Block, Sitting
from histories.selection import Selection
from jobs.paging import PAGE_SIZE

SEARCH_SECONDS = 0.7


class Cursor(NamedTuple):
    """The next hand to try. `group` is a sitting's id if a Player is selected, else 0 in one Game, else a block's."""

    group: int
    hand: int

    def __str__(self) -> str:
        return f"{self.group}.{self.hand}"


class Hit(NamedTuple):
    hand: StoredHand
    me: int | None  # the selected Player's index


class Found(NamedTuple):
    hits: list[Hit]
    more: Cursor | None  # where to go on, unless everything has been searched


def page(selection: Selection, cursor: Cursor | None = None, size: int = PAGE_SIZE) -> Found:
    """Up to `size` hands: fewer, and a cursor, if time runs out first."""
    hits: list[Hit] = []
    deadline = time.monotonic() + SEARCH_SECONDS
    for tried, (place, hand) in enumerate(_scan(selection, cursor, size)):
        if len(hits) == size or (tried and time.monotonic() > deadline):
            return Found(hits, place)
        if hand:
            me = hand.block.row.sittings.index(place.group) if selection.player or selection.user else None
            if selection.admits(hand, me):
                hits.append(Hit(hand, me))
    return Found(hits, None)


def pages(selection: Selection, size: int) -> Iterator[Found]:
    yield (found := page(selection, None, size))
    while found.more:
        yield (found := page(selection, found.more, size))


def _scan(selection: Selection, cursor: Cursor | None, size: int) -> Iterator[tuple[Cursor, StoredHand | None]]:
    """Every candidate with its place. A block that is passed over yields None, so that the caller can stop."""
    blocks = _blocks(selection).values_list("pk", "group", "first_hand", "last_hand")
    while rows := list((blocks.filter(_from(selection, cursor)) if cursor else blocks)[: size + 1]):
        spans = [
            range(min(last, cursor.hand) if cursor and cursor.group == group else last, first - 1, -1)
            for _, group, first, last in rows
        ]
        # A block holds one hand or thousands, so only as many are read as could fill a page.
        rows = rows[: 1 + sum(hands <= size for hands in accumulate(map(len, spans)))]
        opened = {block.row.pk: block for block in open_blocks(Block.objects.filter(pk__in=[row[0] for row in rows]))}
        for (pk, group, _, _), span in zip(rows, spans, strict=False):
            if pk in opened and selection.admits_block(opened[pk]):  # retention may just have dropped it
                yield from ((Cursor(group, number), StoredHand(opened[pk], number)) for number in span)
            else:
                yield Cursor(group, span.start), None
            cursor = Cursor(group, span.stop)


def _blocks(selection: Selection) -> QuerySet[Any]:
    """In an order that an index gives, each with its `group`."""
    blocks = Block.objects.filter(game__hidden=False)
    if selection.player or selection.user:
        sitting = selection.lookups | ({"owner": selection.user} if selection.user else {})
        blocks = blocks.filter(
            Q(**{f"game__sitting__{path}": value for path, value in sitting.items()}),
            Q(game__kind=selection.kind) if selection.kind else Q(),
            first_hand__range=(F("game__sitting__first_hand"), F("game__sitting__last_hand")),
        )
        return blocks.annotate(group=F("game__sitting")).order_by("-group", "-first_hand")
    if selection.game:
        if selection.since or selection.until:
            ends = Sitting.objects.filter(**selection.lookups).aggregate(
                Min("first_hand", default=0), Max("last_hand", default=0)
            )
            blocks = blocks.filter(first_hand__range=tuple(ends.values()))
        return blocks.filter(game=selection.game).annotate(group=Value(0)).order_by("-first_hand")
    if selection.since:
        blocks = blocks.filter(stored__gte=_midnight(selection.since))
    if selection.until:
        blocks = blocks.filter(stored__lt=_midnight(selection.until + timedelta(days=1)))
    return blocks.annotate(group=F("pk")).order_by("-stored", "-pk")


def _from(selection: Selection, cursor: Cursor) -> Q:
    """The blocks at and after the cursor. Each has a plain bound too, so that an index can start there."""
    rest = Q(group__lt=cursor.group) | Q(group=cursor.group, first_hand__lte=cursor.hand)
    if selection.player or selection.user:
        return rest & Q(group__lte=cursor.group)
    if selection.game:
        return Q(first_hand__lte=cursor.hand)
    stored = Subquery(Block.objects.filter(pk__lte=cursor.group).order_by("-pk").values("stored")[:1])
    return (rest | Q(stored__lt=stored)) & Q(stored__lte=stored)


def _midnight(day: date) -> datetime:
    return datetime.combine(day, datetime.min.time(), timezone.get_default_timezone())
