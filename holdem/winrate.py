"""Big blinds won per 100 hands, with the uncertainty of that figure."""

from collections.abc import Sequence
from math import sqrt
from operator import mul
from typing import Self

from msgspec import Struct

Z_95 = 1.96


class WinRate(Struct, frozen=True, array_like=True, gc=False):
    """Sums over samples, each a result in big blinds. Two of these add up to the rate of both."""

    samples: int = 0
    total: float = 0.0
    squares: float = 0.0

    @classmethod
    def of(cls, chips: Sequence[float], big_blind: int, samples: int | None = None) -> Self:
        """`samples` is for a list that leaves its zeros out."""
        return cls(samples or len(chips), sum(chips) / big_blind, sum(map(mul, chips, chips)) / big_blind**2)

    def __add__(self, other: "WinRate") -> "WinRate":
        return WinRate(self.samples + other.samples, self.total + other.total, self.squares + other.squares)

    @property
    def bb_per_100(self) -> float:
        return 100 * self.total / self.samples if self.samples else 0.0

    @property
    def variance(self) -> float:
        """Of one sample."""
        return max(0.0, self.squares - self.total**2 / self.samples) / (self.samples - 1) if self.samples > 1 else 0.0

    @property
    def interval(self) -> tuple[float, float] | None:
        """The 95% interval of `bb_per_100`. One sample has none."""
        if self.samples < 2:
            return None
        margin = 100 * Z_95 * sqrt(self.variance / self.samples)
        return self.bb_per_100 - margin, self.bb_per_100 + margin
