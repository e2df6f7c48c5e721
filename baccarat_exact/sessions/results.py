"""The distribution of a session's result, however it was found."""

from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from math import ceil, floor
from typing import Any, NamedTuple

import numpy as np

from ..engine.kernel import Array
from ..quantities import Figure

ROUNDOFF = 2.0**-53
"""The most by which one operation on floats is out, as a share of its result."""
MAX_ERROR = 4e-10
"""Under half of the 1e-9 that is promised, which leaves room to say "less than"."""


@dataclass(frozen=True, eq=False, repr=False)
class Results:
    """The result `origin + grain * places[i]` has the chance `weights[i] / out_of`."""

    places: Array
    """In rising order."""
    weights: Array
    """Whole numbers, or floats if `out_of` is None."""
    out_of: int | None
    grain: Fraction
    origin: Fraction = Fraction(0)
    is_pooled: bool = False
    """Whether the first result stands for all the lower ones too."""
    is_blurred: bool = False
    """Whether each result stands for those near it, so that only ranges have a meaning."""

    def result(self, index: int) -> Fraction:
        return self.origin + self.grain * int(self.places[index])

    def chance(self, start: int = 0, stop: int | None = None) -> Figure:
        """Of the results with these indexes."""
        return self._share(self.weights[start:stop].sum())

    def _share(self, weight: Any) -> Figure:
        return float(weight) if self.out_of is None else Fraction(weight, self.out_of)

    def count_below(self, amount: Fraction) -> int:
        return bisect_left(self.places, ceil((amount - self.origin) / self.grain), key=int)

    def count_up_to(self, amount: Fraction) -> int:
        return bisect_left(self.places, floor((amount - self.origin) / self.grain) + 1, key=int)

    def quantile(self, level: Fraction) -> Fraction:
        """The least result that he stays at or under with at least this chance."""
        wanted = float(level) if self.out_of is None else level * self.out_of
        low, high, passed = 0, len(self.places) - 1, 0
        while low < high:  # By halves, as a running sum of floats would gather more error.
            middle = (low + high) // 2
            reached = passed + self.weights[low : middle + 1].sum()
            if reached >= wanted:
                high = middle
            else:
                low, passed = middle + 1, reached
        return self.result(low)

    def expected(self, start: int = 0, stop: int | None = None) -> Figure:
        """What the results with these indexes add to the expected result."""
        grains = self._share(np.dot(self.weights[start:stop], self.places[start:stop]))
        return self.origin * self.chance(start, stop) + self.grain * grains

    def variance(self) -> Figure:
        mean = self._share(np.dot(self.weights, self.places))
        centre = round(mean)  # which keeps floats from cancelling
        squares = self._share(np.dot(self.weights, (self.places - centre) ** 2))
        # Where one result is certain, floats may come out a hair below 0.
        return self.grain**2 * max(squares - (mean - centre) ** 2, 0 * squares)

    def __iter__(self) -> Iterator[tuple[Fraction, Figure]]:
        for index, weight in enumerate(self.weights):
            yield self.result(index), self._share(weight)


def results_of(
    weights: dict[int, Any], out_of: int | None, grain: Fraction, is_pooled: bool = False
) -> Results:
    places = sorted(place for place, weight in weights.items() if weight)
    listed = np.array([weights[place] for place in places], object if out_of else float)
    return Results(np.array(places, object), listed, out_of, grain, is_pooled=is_pooled)


class Answer(NamedTuple):
    """What a method finds. Every other figure of a session follows from these."""

    results: Results
    ev: Figure
    variance: Figure
    ruin: Figure
    coups: Figure
    wagered: Figure
    error: float = 0
    """No chance of ruin or of a set of results is out by more; if they are blurred, of a range."""

    @property
    def loss(self) -> Figure:
        """The expected final loss, counting a win as none."""
        behind = self.results.count_below(Fraction(0))
        if self.results.is_pooled:
            return self.results.expected(behind) - self.ev
        return 0 - self.results.expected(0, behind)  # A plain minus would make -0.0 of no loss.
