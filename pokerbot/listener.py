"""Hands the dealer's events to a bot's handlers. Bots do not use this module."""

from collections.abc import Callable
from typing import Any

from pokerbot.events import Card, Table, handlers, instances
from pokerbot.state import GameState

Event = tuple[str, str | None, Any, int, int]  # name, player, argument, and then the pot and that player's stack

_RANKS: dict[str, int | str] = dict(zip("23456789tjqka", [*range(2, 11), *"JQKA"], strict=True))
CARDS = {letter + suit: Card(rank, suit.upper()) for letter, rank in _RANKS.items() for suit in "sdch"}
CARDS["??"] = Card(facedown=True)


class Listener:
    def __init__(self, name: str) -> None:
        self.name = name
        self.table = Table()
        self.error: Exception | None = None

    def take(self, events: list[Event], state: GameState | None, decide: Callable[[GameState], Any]) -> Any:
        """Deliver every event, even past a handler that throws, and then find the answer to `state`."""
        table = self.table
        table.state = self.error = None
        for name, player, argument, table.pot, stack in events:
            if player == self.name:
                for bot in instances:
                    bot.chips_left = stack
            if type(argument) is list:
                self._fire(name, self._follow(name, player, argument))
            elif name in handlers:
                self._fire(name, (player,) if argument is None else (player, argument))
        if state:
            table.state, table._owed, table._moves = state, state.to_call, []
            self._fire("table:youOwe", (state.to_call,))
        if self.error:
            raise self.error
        if not state:
            return 0
        return table._moves[0] if table._moves else decide(state)

    def _follow(self, name: str, player: str | None, argument: list[Any]) -> tuple[Any, ...]:
        """Bring the table up to date, and return what the event's handlers get."""
        table = self.table
        if name == "table:newHand":
            table.players, table.small_blind, table.big_blind = argument
            table.round, table.board = 1, []
        if name.startswith("table:"):
            return ()
        cards = [CARDS[card] for card in argument]
        if player is None:
            table.round += 1
            table.board = table.board + cards
        elif player == self.name and name == "hand:dealCards":
            for bot in instances:
                bot.my_hand = cards.copy()
        return player, cards

    def _fire(self, name: str, arguments: tuple[Any, ...]) -> None:
        for handler in handlers.get(name, ()):
            try:
                handler(self.table, *arguments)
            except Exception as error:
                self.error = self.error or error
