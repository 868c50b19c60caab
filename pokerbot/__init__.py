"""The kit for Python bots: types, hand ranks and equity. It works in the sandbox and in an editor."""

from pokerbot.events import Card, PokerPlayer, Table, on
from pokerbot.hands import equity, hand_name, hand_rank
from pokerbot.state import GameState, Pot

__all__ = ["Card", "GameState", "PokerPlayer", "Pot", "Table", "equity", "hand_name", "hand_rank", "on"]
