"""What a bot is told on its turn. The order of the fields is part of the line protocol."""

from msgspec import Struct


class Pot(Struct, array_like=True, dict=True):
    value: int
    players: list[str]  # who can win it


class GameState(Struct, array_like=True, dict=True):
    index_to_action: int  # this bot's index in the lists
    index_of_small_blind: int
    players: list[str]  # clockwise
    player_cards: list[str]  # such as ["as", "th"]
    held_money: list[int]  # chips behind
    bet_money: list[int]  # chips bet on this street; -1 once folded
    community_cards: list[str]
    pots: list[Pot]  # the main pot first, this street's bets included
    small_blind: int
    big_blind: int
    to_call: int  # like both raises: chips to add now
    min_raise: int  # 0 when raising is not allowed
    max_raise: int
    hand_number: int
    limit: str  # "nolimit", "potlimit" or "limit"
    ante: int
