"""The shapes that the API takes and gives."""

from datetime import date, datetime
from typing import Annotated, Any, Generic, Literal, TypeVar

from ninja import Field, Schema

from holdem.stakes import MAX_SEATS, Limit

_T = TypeVar("_T")
Id = Annotated[int, Field(ge=1, lt=10**18)]


class Page(Schema, Generic[_T]):
    items: list[_T]
    next: str | None = Field(description="Pass it as `before` for the next page. Null on the last.")


class Table(Schema):
    number: int
    name: str
    state: str
    game: str = Field(description="Always `holdem`.")
    limit: Limit
    small_bet: int
    big_bet: int
    small_blind: int
    big_blind: int
    ante: int
    seats: int
    players: list[str] = Field(description="References such as `player:7`, in the order of their seats.")


class Pot(Schema):
    value: int
    players: list[str]


class State(Schema):
    """A finished hand, as its betting ended."""

    hand_number: int
    index_to_action: None
    index_of_small_blind: int
    players: list[str]
    players_cards: list[list[str]] = Field(description="A list for each seat; empty where the cards are hidden.")
    held_money: list[int]
    bet_money: list[int]
    community_cards: list[str]
    pots: list[Pot]
    small_blind: int
    big_blind: int
    ante: int
    limit: Limit
    finishing_stacks: list[int]


class Player(Schema):
    id: str
    controller: str | None = Field(description="A reference such as `user:alice`; null for a house bot.")
    name: str
    bankroll: int
    seated: str | None = Field(description="A reference such as `table:3`.")
    updated: datetime
    source: str | None = Field(description="Where its code is shown, for those who may see it.")


class Version(Schema):
    player: str
    number: int
    status: Literal["held", "checking", "passed", "failed", "deleted"]
    verdict: str
    details: str
    commit: str
    created: datetime


class Action(Schema):
    event: str
    when: datetime
    player: str | None
    arguments: list[Any]


class Participant(Schema):
    id: str
    name: str
    controller: str | None


class Hand(Schema):
    number: int
    table: str
    players: list[Participant]
    started: datetime
    actions: list[Action]


class Period(Schema):
    """The filters that statistics take."""

    player: Id | None = None
    user: str | None = None
    version: Id | None = Field(None, description="The number of one of the Player's Versions.")
    game: Id | None = Field(None, description="A table's number.")
    kind: Literal["cash", "practice", "test", "tournament"] | None = None
    stakes: str | None = Field(None, description="Such as `No-limit 5/10`.")
    since: date | None = None
    until: date | None = None


class Filters(Period):
    opponent: Id | None = None
    min_pot: Id | None = Field(None, description="In big blinds.")
    result: Literal["won", "lost"] | None = None
    showdown: Literal["yes", "no"] | None = None
    position: str | None = Field(None, description="Such as `BTN` or `BB`.")
    holding: str | None = Field(None, description="Such as `AKs`. For your own Players only.")
    fault: bool = False
    before: str | None = None


class Done(Schema):
    detail: str


class Move(Schema):
    raise_amt: int = Field(description="As a bot would answer: -1 folds, or the chips to add now.")
    turn: int


class Blinds(Schema):
    small_blind: Id
    big_blind: Id
    ante: int = Field(0, ge=0, lt=10**18)


class Assignment(Schema):
    player: Id
    seat: int | None = Field(None, ge=1, le=MAX_SEATS)
