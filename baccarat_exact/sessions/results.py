"""This module holds the distribution of a session's result, whichever method found it."""

from bisect import bisect_left
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import ceil, floor
from typing import Any, NamedTuple

import numpy as np

from ..engine.ways import Array
from ..quantities import Figure
from .plan import StakedCoup

ROUNDOFF = 2.0**-53
"""This is the largest relative error of one operation on floats."""
MAX_ERROR = 4e-10
"""The Fourier method may be out by this much, so that its stated bound is at most 1e-9."""
MAX_LOOSE_ERROR = 5e-4
"""A method of last resort may be out by this much, so that its stated bound is at most 1e-3."""


@dataclass(frozen=True, eq=False, repr=False)
class Results:
    """The result `origin + grain * places[i]` has the chance `weights[i] / out_of`.

    The places are in rising order. The weights are whole numbers, or floats if `out_of` is None.
    """

    places: Array
    weights: Array
    out_of: int | None
    grain: Fraction
    origin: Fraction = Fraction(0)
    is_pooled: bool = False
    """If this is true, the first result stands for all the lower ones too."""
    is_blurred: bool = False
    """If this is true, each result stands for those near it, so only ranges have a meaning."""

    @classmethod
    def of(cls, weights: Mapping[int, Any], out_of: int | None, grain: Fraction) -> "Results":
        places = sorted(place for place, weight in weights.items() if weight)
        listed = np.array([weights[place] for place in places], object if out_of else float)
        return cls(np.array(places, object), listed, out_of, grain)

    def result(self, index: int) -> Fraction:
        return self.origin + self.grain * int(self.places[index])

    def chance(self, start: int = 0, stop: int | None = None) -> Figure:
        """Return the chance of the results in this range of indexes."""
        return self._share(self.weights[start:stop].sum())

    def _share(self, weight: Any) -> Figure:
        return float(weight) if self.out_of is None else Fraction(weight, self.out_of)

    def count_below(self, amount: Fraction) -> int:
        return bisect_left(self.places, ceil((amount - self.origin) / self.grain), key=int)

    def count_up_to(self, amount: Fraction) -> int:
        return bisect_left(self.places, floor((amount - self.origin) / self.grain) + 1, key=int)

    def quantile(self, level: Fraction) -> Fraction:
        """Return the least result that he ends at or under with at least this chance."""
        wanted = float(level) if self.out_of is None else level * self.out_of
        low, high, passed = 0, len(self.places) - 1, 0
        while low < high:  # Bisect, as a running sum of floats would gather more error.
            middle = (low + high) // 2
            reached = passed + self.weights[low : middle + 1].sum()
            if reached >= wanted:
                high = middle
            else:
                low, passed = middle + 1, reached
        return self.result(low)

    def expected(self, start: int = 0, stop: int | None = None) -> Figure:
        """Return what the results in this range of indexes add to the expected result."""
        grains = self._share(np.dot(self.weights[start:stop], self.places[start:stop]))
        return self.origin * self.chance(start, stop) + self.grain * grains

    def variance(self) -> Figure:
        mean = self._share(np.dot(self.weights, self.places))
        centre = round(mean)  # Centring keeps the floats from cancelling.
        squares = self._share(np.dot(self.weights, (self.places - centre) ** 2))
        # Where one result is certain, floats may come out slightly below 0.
        return self.grain**2 * max(squares - (mean - centre) ** 2, 0 * squares)

    def __iter__(self) -> Iterator[tuple[Fraction, Figure]]:
        for index, weight in enumerate(self.weights):
            yield self.result(index), self._share(weight)


class Answer(NamedTuple):
    """Every method returns one of these, and all the figures of a session follow from it."""

    results: Results
    played: Sequence[tuple[StakedCoup, Figure | int]]
    """This pairs each set of stakes with the expected number of coups played at it."""
    variance: Figure
    ruin: Figure
    error: float = 0
    """No chance of ruin or of a set of results (if blurred, of a range) is out by more."""

    def total(self, of: Callable[[StakedCoup], Fraction | int]) -> Figure:
        """Return the expected sum, over the session, of some figure of each coup."""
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
