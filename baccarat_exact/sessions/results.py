"""This module holds the distribution of a session's profit, during play and at the end."""

from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import ceil, floor
from typing import Any, NamedTuple, Self

import numpy as np

from ..engine.ways import Array
from ..quantities import Figure
from .plan import StakedCoup, TooLarge

NEGLIGIBLE = 1e-20
ROUNDOFF = 2.0**-53
"""This is the largest relative error of one operation on floats."""
MAX_ERROR = 4e-10
"""The Fourier method may be out by this much, so that its stated bound is at most 1e-9."""
MAX_LOOSE_ERROR = 5e-4
"""A method of last resort may be out by this much, so that its stated bound is at most 1e-3."""


@dataclass(frozen=True, eq=False, repr=False)
class Profits:
    """This is the probability distribution of a gambler's final profit in a session.

    The profit `origin + unit * places[i]` has the chance `weights[i] / out_of`, where `places` is
    an ascending array of integers. If `out_of` is None, `weights` holds the chances as floats.
    """

    places: Array
    weights: Array
    out_of: int | None
    unit: Fraction
    origin: Fraction = Fraction(0)
    is_pooled: bool = False
    """If this is true, the lowest profit's chance includes the chances of all worse profits."""
    is_smoothed: bool = False
    """If this is true, nearby profits are blurred together, so only a range's chance is valid."""

    @classmethod
    def of(cls, weights: Mapping[int, Any], out_of: int | None, unit: Fraction) -> "Profits":
        places = sorted(place for place, weight in weights.items() if weight)
        listed = np.array([weights[place] for place in places], object if out_of else float)
        return cls(np.array(places, object), listed, out_of, unit)

    def result(self, index: int) -> Fraction:
        return self.origin + self.unit * int(self.places[index])

    def chance(self, start: int = 0, stop: int | None = None) -> Figure:
        """Return the total chance of the slice `[start:stop]` of the sorted final profits."""
        return self._share(self.weights[start:stop].sum())

    def _share(self, weight: Any) -> Figure:
        return float(weight) if self.out_of is None else Fraction(weight, self.out_of)

    def count_below(self, amount: Fraction) -> int:
        return bisect_left(self.places, ceil((amount - self.origin) / self.unit), key=int)

    def count_up_to(self, amount: Fraction) -> int:
        return bisect_left(self.places, floor((amount - self.origin) / self.unit) + 1, key=int)

    def quantile(self, level: Fraction) -> Fraction:
        """Return the lowest final profit whose cumulative probability is at least `level`."""
        wanted = float(level) if self.out_of is None else level * self.out_of
        # Each sum is made afresh, as a running sum of floats would gather more error.
        ends = range(1, len(self.places))
        return self.result(bisect_left(ends, wanted, key=lambda end: self.weights[:end].sum()))

    def expected(self, start: int = 0, stop: int | None = None) -> Figure:
        """Return the sum of profit times chance over the slice `[start:stop]` of sorted profits."""
        units = self._share(np.dot(self.weights[start:stop], self.places[start:stop]))
        return self.origin * self.chance(start, stop) + self.unit * units

    def variance(self) -> Figure:
        mean = self._share(np.dot(self.weights, self.places))
        centre = round(mean)  # Centring keeps the floats from cancelling.
        squares = self._share(np.dot(self.weights, (self.places - centre) ** 2))
        # Where one result is certain, floats may come out slightly below 0.
        return self.unit**2 * max(squares - (mean - centre) ** 2, 0 * squares)

    def __iter__(self) -> Iterator[tuple[Fraction, Figure]]:
        for index, weight in enumerate(self.weights):
            yield self.result(index), self._share(weight)


class Solution(NamedTuple):
    """This holds what was computed for a session: its final profits, stakes and chance of ruin."""

    results: Profits
    played: Sequence[tuple[StakedCoup, Figure | int]]
    """This pairs each set of stakes with the expected number of coups played at it."""
    variance: Figure
    ruin: Figure
    error: float = 0
    """This bounds the error in the chance of ruin, and of any set or range of results."""

    def total(self, of: Callable[[StakedCoup], Fraction | int]) -> Figure:
        """Return the expected sum of `of(coup)` over all the coups that are played."""
        return sum((times * of(coup) for coup, times in self.played if times), Fraction(0))

    @property
    def ev(self) -> Figure:
        return self.total(lambda coup: coup.ev)

    @property
    def loss(self) -> Figure:
        """Return the expected final loss, counting a win as no loss."""
        behind = self.results.count_below(Fraction(0))
        if self.results.is_pooled:
            return self.results.expected(behind) - self.ev
        return 0 - self.results.expected(0, behind)  # A plain minus would make -0.0 of no loss.


class DenseRow:
    """This is an array of the chance or weight of each running profit, starting at profit `low`.

    `split(at)` returns two rows: the profits below `at`, and the remaining profits. `merged` takes
    (row, gain, weight) triples, shifts each row by its gain, multiplies the row by its weight, and
    sums the results. No row given to `merged` may be empty. `trimmed` drops negligible chances.
    """

    NANOSECONDS = 1.5  # to move one cell of floats
    MAX_CELLS = 12_000_000

    def __init__(self, low: int, cells: Array) -> None:
        self.low, self.cells = low, cells

    @classmethod
    def start(cls, weight: float) -> Self:
        return cls(0, np.array([weight], object if type(weight) is int else None))

    def __len__(self) -> int:
        return len(self.cells)

    def split(self, at: int) -> tuple[Self, Self]:
        cut = min(max(at - self.low, 0), len(self.cells))
        return type(self)(self.low, self.cells[:cut]), type(self)(self.low + cut, self.cells[cut:])

    @classmethod
    def merged(cls, parts: Sequence[tuple[Self, int, Any]]) -> Self:
        low = min([row.low + gain for row, gain, _ in parts])
        width = max([row.low + gain + len(row) for row, gain, _ in parts]) - low
        if width > cls.MAX_CELLS:
            raise TooLarge
        cells = np.zeros(width, parts[0][0].cells.dtype)
        for number, (row, gain, weight) in enumerate(parts):
            start = row.low + gain - low
            window = cells[start : start + len(row.cells)]
            weighted = row.cells if weight == 1 else row.cells * weight
            if number:
                window += weighted
            else:  # Adding a long integer to 0 would copy it.
                window[:] = weighted
        return cls(low, cells)

    def total(self) -> Any:
        return self.cells.sum()

    def items(self) -> Iterable[tuple[int, Any]]:
        filled = np.flatnonzero(self.cells)
        profits = [self.low + at for at in filled.tolist()]
        return zip(profits, self.cells[filled].tolist(), strict=True)

    def trimmed(self) -> Self:
        kept = np.flatnonzero(self.cells >= NEGLIGIBLE)
        first, last = (int(kept[0]), int(kept[-1])) if len(kept) else (0, -1)
        return type(self)(self.low + first, self.cells[first : last + 1])


class SparseRow(dict[int, Any]):
    """This is a dict from each running profit in a session to its chance or weight.

    It has the same methods as `DenseRow`, and suits profits that are few and far apart.
    """

    NANOSECONDS = 250.0
    MAX_CELLS = 2_000_000

    @classmethod
    def start(cls, weight: float) -> Self:
        return cls({0: weight})

    def split(self, at: int) -> tuple[Self, Self]:
        below = {profit: weight for profit, weight in self.items() if profit < at}
        rest = {profit: weight for profit, weight in self.items() if profit >= at}
        return type(self)(below), type(self)(rest)

    @classmethod
    def merged(cls, parts: Sequence[tuple["DenseRow | SparseRow", int, Any]]) -> Self:
        cells = cls()
        for row, gain, factor in parts:
            for profit, weight in row.items():
                cells[profit + gain] = cells.get(profit + gain, 0) + weight * factor
        return cells

    def total(self) -> Any:
        return sum(self.values())

    def trimmed(self) -> Self:
        return type(self)({at: weight for at, weight in self.items() if weight >= NEGLIGIBLE})
