"""From PHH text to hands that are well formed, though perhaps illegal."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Any, Literal, NamedTuple

import msgspec
import rtoml

from holdem import cards
from holdem.phh.fairness import Deal
from holdem.stakes import MAX_SEATS, MIN_SEATS, Limit, Stakes

Verb = Literal["dh", "db", "f", "cc", "cbr", "sm"]

PART_LINES = 5000  # parsed at once, so that memory stays flat
_SECTION = re.compile(r"\[[\w-]+\]\s*")
_ACTION = re.compile(
    r"d dh p(?P<dealt>\d\d?) (?P<hole>\S+)|d db (?P<board>\S+)"
    r"|p(?P<player>\d\d?) (?:(?P<plain>f|cc)|cbr (?P<to>\d{1,18})(?:\.0*)?|sm(?: (?P<shown>\S+))?)"
)


class MalformedError(ValueError):
    """The text is not PHH, or describes a game that is not played here."""


class Step(NamedTuple):
    index_in_file: int
    verb: Verb
    player: int = 0
    amount: int = 0
    cards: tuple[int | None, ...] = ()  # None is a card that nobody saw


class History(NamedTuple):
    name: str
    stakes: Stakes
    stacks: list[int]
    steps: list[Step]
    action_count: int
    finishing_stacks: list[float] | None
    deal: Deal | None


class _Fields(msgspec.Struct):
    variant: str
    antes: list[float]
    blinds_or_straddles: list[float]
    starting_stacks: list[float]
    actions: list[str]
    min_bet: float | None = None
    small_bet: float = 0
    big_bet: float = 0
    finishing_stacks: list[float] | None = None
    limit: Limit = msgspec.field(default="nolimit", name="_limit")
    deal: Deal | None = msgspec.field(default=None, name="_deal")


def read(lines: Iterable[str]) -> Iterator[History]:
    """Read a `.phhs` file of many hands or a `.phh` file of one."""
    part, first_line = list[str](), 1
    for line in lines:
        if len(part) > PART_LINES and _SECTION.fullmatch(line):
            yield from _read_part(part, first_line)
            part, first_line = [], first_line + len(part)
        part.append(line)
    if not (last := _read_part(part, first_line)):
        raise MalformedError("it holds no hands")
    yield from last


def _read_part(lines: list[str], first_line: int) -> list[History]:
    try:
        document = rtoml.loads("".join(lines))
    except ValueError as error:
        cause = re.sub(r"(?<=at line )\d+", lambda line: str(int(line[0]) + first_line - 1), str(error))
        raise MalformedError(f"not valid TOML: {' '.join(cause.split())}") from None
    hands = {"1": document} if "variant" in document else document
    return [_history(name, table) for name, table in hands.items()]


def _history(name: str, table: Any) -> History:
    try:
        fields = msgspec.convert(table, _Fields)
        stacks = [_whole(stack) for stack in fields.starting_stacks]
        if not MIN_SEATS <= len(stacks) <= MAX_SEATS or min(stacks) < 1:
            raise ValueError(f"starting_stacks must give {MIN_SEATS} to {MAX_SEATS} stacks of at least one chip")
        for field in ("antes", "blinds_or_straddles", "finishing_stacks"):
            if (values := getattr(fields, field)) is not None and len(values) != len(stacks):
                raise ValueError(f"{field} has {len(values)} entries for {len(stacks)} players")
        if fields.deal and not 0 <= fields.deal.number < 2**63:
            raise ValueError("_deal has no such number")
        steps = [
            _step(index, words, len(stacks))
            for index, action in enumerate(fields.actions)
            if (words := " ".join(action.partition("#")[0].lower().split()))
        ]
        return History(name, _stakes(fields), stacks, steps, len(fields.actions), fields.finishing_stacks, fields.deal)
    except ValueError as error:
        raise MalformedError(f"hand {name!r}: {error}") from None


def _whole(chips: float) -> int:
    if not (float(chips).is_integer() and abs(chips) < 2**53):
        raise ValueError(f"{chips} is not a whole number of chips")
    return int(chips)


def _stakes(fields: _Fields) -> Stakes:
    variant = fields.variant.upper()
    if variant not in ("NT", "FT"):
        raise ValueError(f"variant {fields.variant!r} is not Texas hold'em ('NT' or 'FT')")
    small_blind, big_blind, *straddles = map(_whole, fields.blinds_or_straddles)
    if any(straddles):
        raise ValueError("straddles are not played here")
    if variant == "NT" and fields.min_bet != big_blind:
        raise ValueError(f"min_bet must be the big blind, {big_blind}")
    # The big blind's entry is the second, heads-up too.
    first, ante, *rest = map(_whole, fields.antes)
    if {first, *rest} not in ({ante}, {0}):
        raise ValueError("antes must be equal, or the big blind's alone")
    limit = "limit" if variant == "FT" else fields.limit
    bets = _whole(fields.small_bet), _whole(fields.big_bet)
    return Stakes(limit, small_blind, big_blind, ante, *bets, big_blind_ante=first != ante)


@lru_cache(maxsize=4096)  # most actions recur
def _step(index: int, words: str, players: int) -> Step:
    match = _ACTION.fullmatch(words)
    if not match:
        raise ValueError(f"action {index}, {words!r}, is not a hold'em action in whole chips")
    if match["board"]:
        return Step(index, "db", cards=_cards(match["board"]))
    player = int(match["dealt"] or match["player"]) - 1
    if not 0 <= player < players:
        raise ValueError(f"action {index}, {words!r}, names a player who is not in the hand")
    if match["hole"]:
        return Step(index, "dh", player, cards=_cards(match["hole"]))
    if match["to"]:
        return Step(index, "cbr", player, int(match["to"]))
    if match["plain"]:
        return Step(index, "f" if match["plain"] == "f" else "cc", player)
    shown = "????" if match["shown"] == "-" else match["shown"]  # a dash shows whatever was dealt
    return Step(index, "sm", player, cards=_cards(shown or ""))


def _cards(text: str) -> tuple[int | None, ...]:
    names = (text[first : first + 2] for first in range(0, len(text), 2))
    return tuple(None if name == "??" else cards.parse(name) for name in names)
