"""Shares with their uncertainty, and the spread of a length."""

import math
from collections import Counter
from dataclasses import dataclass
from statistics import fmean, median
from typing import Self

_Z_95 = 1.959964


@dataclass(frozen=True, slots=True)
class Rate:
    """`count` of `total`, with its 95% Wilson interval. Of nothing there is no rate."""

    count: int
    total: int
    rate: float | None
    low: float | None
    high: float | None

    @classmethod
    def of(cls, count: int, total: int) -> Self:
        if not total:
            return cls(count, total, None, None, None)
        share, slack = count / total, _Z_95**2 / total
        middle = (share + slack / 2) / (1 + slack)
        reach = math.sqrt(slack * (share * (1 - share) + slack / 4)) / (1 + slack)
        low, high = max(0.0, middle - reach), min(1.0, middle + reach)
        return cls(count, total, round(share, 4), round(low, 4), round(high, 4))

    def __str__(self) -> str:
        if self.rate is None:
            return "-"
        return f"{self.rate:.1%} ({self.low:.1%} to {self.high:.1%})"


@dataclass(frozen=True, slots=True)
class Spread:
    mean: float
    shortest: int
    median: float
    longest: int

    @classmethod
    def of(cls, times: Counter[int]) -> Self | None:
        """From how many times each length came up."""
        if not (lengths := sorted(times.elements())):
            return None
        return cls(round(fmean(lengths), 2), lengths[0], float(median(lengths)), lengths[-1])
