"""The event style: a bot listens to what happens at the table, and moves when it owes."""

from collections.abc import Callable
from typing import Any, Self

from msgspec import Struct

from pokerbot.state import GameState

EVENTS = (
    *("table:newHand", "table:ante", "table:smallBlind", "table:bigBlind", "hand:dealCards"),
    *("table:playerOwes", "table:youOwe", "hand:fold", "hand:check", "hand:call", "hand:raise"),
    *("hand:show", "hand:win", "table:endHand"),
)

Handler = Callable[..., object]
handlers: dict[str, list[Handler]] = {}
instances: list["PokerPlayer"] = []


def on(event: str, handler: Handler) -> None:
    """Call `handler(table, ...)` each time `event` happens."""
    if event not in EVENTS:
        raise ValueError(f"there is no event {event!r}; the events are {', '.join(EVENTS)}")
    handlers.setdefault(event, []).append(handler)


class Card(Struct, frozen=True):
    rank: int | str | None = None  # 2 to 10, "J", "Q", "K" or "A"
    suit: str | None = None  # "S", "H", "D" or "C"
    facedown: bool = False

    def __str__(self) -> str:
        return "??" if self.facedown else f"{'t' if self.rank == 10 else self.rank}{self.suit}".lower()


class Table:
    """The hand so far. On a turn, the first of the four moves to be called is the one that counts."""

    def __init__(self) -> None:
        self.round = 1  # 1 is before the flop
        self.board: list[Card] = []
        self.pot = 0
        self.players: list[str] = []
        self.small_blind = 0
        self.big_blind = 0
        self.state: GameState | None = None  # set on this bot's turn
        self._owed = 0
        self._moves: list[Any] = []

    def fold(self) -> None:
        self._moves.append(-1)

    def check(self) -> None:
        self._moves.append(0)

    def call(self, amount: int | None = None) -> None:
        """Call what is owed, whatever `amount` says."""
        self._moves.append(self._owed)

    def raise_by(self, amount: float) -> None:
        """Raise by `amount` on top of the call."""
        self._moves.append(self._owed + amount)


class PokerPlayer:
    """Subclass this, and call `self.on` in `initialize`."""

    player: str = ""  # this bot's name at the table
    chips_left: int = 0
    my_hand: list[Card] = []

    def __new__(cls, *args: Any, **kwargs: Any) -> Self:
        # Here and not in __init__, which a subclass may replace.
        bot = super().__new__(cls)
        instances.append(bot)
        return bot

    def __init__(self) -> None:
        self.initialize()

    def initialize(self) -> None:
        """Called once, when the bot is made."""

    def on(self, event: str, handler: Handler) -> None:
        on(event, handler)
