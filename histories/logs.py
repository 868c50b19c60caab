"""Reading a Player's log, and keeping it bounded."""

import re
from collections import defaultdict
from typing import NamedTuple

from django.db.models import Count, QuerySet

from accounts.viewers import Viewer
from dealer.log import printable
from histories.hands import StoredHand
from histories.models import Fault, Printout
from submissions.models import Player

KEPT = 1000  # of each Player's faults, and of its stints with output
EXAMPLES = 10


class Cause(NamedTuple):
    """Faults that differ only in their numbers."""

    times: int
    examples: list[Fault]  # the newest first


class Line(NamedTuple):
    game_id: int
    hand: int
    text: str


def faults(**whose: object) -> QuerySet[Fault]:
    return Fault.objects.filter(sitting__game__hidden=False, **whose).select_related("sitting")


def printouts(**whose: object) -> QuerySet[Printout]:
    return Printout.objects.filter(sitting__game__hidden=False, **whose).select_related("sitting")


def causes(player: Player) -> list[Cause]:
    groups = defaultdict(list)
    for fault in faults(player=player).defer("text").order_by("-pk")[:KEPT]:
        groups[fault.kind, re.sub(r"(?<!line )\b\d+", "", fault.cause)].append(fault)
    return sorted((Cause(len(alike), alike[:EXAMPLES]) for alike in groups.values()), key=lambda c: -c.times)[:20]


def lines(rows: list[Printout]) -> list[Line]:
    """The newest hand first, each in the order that it was printed."""
    by_hand: dict[tuple[int, int], list[str]] = defaultdict(list)
    for printout in reversed(rows):
        for hand, _, text in printout.notes:
            by_hand[printout.sitting.game_id, hand].append(printable(text).removesuffix("\n"))
    return [Line(*where, "\n".join(texts)) for where, texts in reversed(by_hand.items())]


def of_hand(hand: StoredHand, viewer: Viewer) -> dict[int, list[str]]:
    """The log lines that `viewer` may read, by the move that wrote them. -1 holds those from between decisions."""
    sittings = [sitting for sitting in hand.block.sittings if viewer.is_insider(sitting.player.owner_id)]
    found = defaultdict(list)
    for printout in Printout.objects.filter(
        sitting__in=sittings, first_hand__lte=hand.number, last_hand__gte=hand.number
    ):
        for number, move, text in printout.notes:
            if number == hand.number:
                found[move].append(printable(text))
    for fault in Fault.objects.filter(sitting__in=sittings, hand=hand.number):
        found[fault.move].append(printable(f"{fault.text}[{fault.kind}] {fault.cause}"))
    return found


def prune() -> None:
    for model in (Printout, Fault):
        for player_id, _ in model.objects.values_list("player").annotate(rows=Count("pk")).filter(rows__gt=KEPT):
            rows = model.objects.filter(player=player_id)
            rows.filter(pk__lte=rows.order_by("-pk").values_list("pk", flat=True)[KEPT]).delete()


def erase(player: Player) -> None:
    Printout.objects.filter(player=player).delete()
    Fault.objects.filter(player=player).delete()
