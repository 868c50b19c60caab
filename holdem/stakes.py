"""What a table plays for."""

from typing import Literal

from msgspec import Struct

Limit = Literal["nolimit", "potlimit", "limit"]
LIMIT_NAMES: dict[Limit, str] = {"nolimit": "No-limit", "potlimit": "Pot-limit", "limit": "Fixed-limit"}
MIN_SEATS, MAX_SEATS = 2, 10
# Ten such stacks in one pot still fit the 32-bit integers of a C++ bot.
MAX_CHIPS = 200_000_000


class Stakes(Struct, frozen=True):
    limit: Limit
    small_blind: int
    big_blind: int
    ante: int = 0
    small_bet: int = 0  # fixed-limit only, like the big bet
    big_bet: int = 0
    big_blind_ante: bool = False  # the big blind alone posts the ante

    def __post_init__(self) -> None:
        if min(self.small_blind, self.ante) < 0 or self.big_blind < 1:
            raise ValueError("the big blind must be at least 1, and no blind or ante may be negative")
        if self.big_blind < self.small_blind:
            raise ValueError(f"the big blind ({self.big_blind}) is below the small blind ({self.small_blind})")
        if self.limit == "limit" and not 1 <= self.small_bet <= self.big_bet:
            raise ValueError("fixed-limit needs a small bet of at least 1 and a big bet that is no smaller")

    @classmethod
    def of_blinds(cls, limit: Limit, small_blind: int, big_blind: int, ante: int) -> "Stakes":
        """With the usual fixed-limit bets."""
        return cls(limit, small_blind, big_blind, ante, small_bet=big_blind, big_bet=2 * big_blind)

    def __str__(self) -> str:
        ante = f", ante {self.ante:,}" if self.ante else ""
        return f"{LIMIT_NAMES[self.limit]} {self.small_blind:,}/{self.big_blind:,}{ante}"
