"""Wagers that no result changes: the session is a product of powers of the coups' polynomials."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from heapq import heappop, heappush
from math import comb, log, prod
from typing import NamedTuple

import numpy as np

from ..engine.kernel import Array
from ..progress import Progress
from .plan import StakedCoup, TooLarge, common_measure
from .results import Answer, Results, results_of
from .rows import Sparse
from .walk import MAX_BYTES

TAIL = 1e-13
"""The chance that may be left out at each end, and again in cells too small to list."""
MAX_STEPS = 2_000_000
"""In multiplying the powers of unlike coups exactly."""

Coups = Sequence[tuple[StakedCoup, int]]
"""Each coup as it is staked, and how many such there are."""


class Factor(NamedTuple):
    terms: dict[int, int]
    """The weight of each power."""
    coups: int

    def chances(self) -> Array:
        deals = sum(self.terms.values())
        return np.array([ways / deals for ways in self.terms.values()])


class Lattice(NamedTuple):
    """The result is `lowest + grain * power`, and each coup adds to the power by its factor."""

    lowest: Fraction
    grain: Fraction
    factors: list[Factor]
    """Those of the most coups first."""

    @classmethod
    def of(cls, coups: Coups) -> "Lattice":
        grain = common_measure(gain - min(coup.ways) for coup, _ in coups for gain in coup.ways)
        lowest, factors = Fraction(0), []
        for coup, times in sorted(coups, key=lambda each: -each[1]):
            least = min(coup.ways)
            lowest += times * least
            terms = {int((gain - least) / grain): ways for gain, ways in coup.ways.items()}
            factors.append(Factor(terms, times))
        return cls(lowest, grain, factors)

    def window(self) -> tuple[int, int]:
        """The powers outside which each tail is under `TAIL`, by Chernoff's bound.

        For any t > 0, a sum passes its mean by (log E exp(t (sum - mean)) - log p) / t with a
        chance of at most p. Half of `TAIL` for p, and a point to spare, cover the rounding here.
        """
        slopes = np.geomspace(1e-7, 500, 400) / float(
            max(max(each.terms) for each in self.factors) or 1
        )
        centre, growth = 0.0, np.zeros((2, len(slopes)))
        for factor in self.factors:
            powers, chances = np.array(list(factor.terms), float), factor.chances()
            mean = float(powers @ chances)
            centre += factor.coups * mean
            exponents = np.multiply.outer([-slopes, slopes], powers - mean)
            growth += factor.coups * np.log1p(np.expm1(exponents) @ chances)
        down, up = ((growth - log(TAIL / 2)) / slopes).min(axis=1)
        highest = sum(coups * max(terms) for terms, coups in self.factors)
        return max(int(centre - down) - 1, 0), min(int(centre + up) + 2, highest)

    def range(self) -> tuple[Fraction, Fraction]:
        """The same as results."""
        low, high = self.window()
        return self.lowest + low * self.grain, self.lowest + high * self.grain


def answer_of(coups: Coups, results: Results, error: float = 0) -> Answer:
    def total(figure: str) -> Fraction:
        return Fraction(sum(times * getattr(coup, figure) for coup, times in coups))

    played = Fraction(sum(times for _, times in coups))
    return Answer(
        results, total("ev"), total("variance"), Fraction(0), played, total("stake"), error
    )


def power_exactly(coups: Coups, progress: Progress) -> Answer:
    lowest, grain, (first, *others) = Lattice.of(coups)
    row, steps = Sparse(_power(first, progress)), 0
    for terms in (terms for terms, times in others for _ in range(times)):
        if (steps := steps + len(row) * len(terms)) > MAX_STEPS:
            raise TooLarge
        row = Sparse.merged([(row, power, ways) for power, ways in terms.items()])
    out_of = prod(coup.deals**times for coup, times in coups)
    return answer_of(coups, replace(results_of(row.cells, out_of, grain), origin=lowest))


def _power(factor: Factor, progress: Progress) -> dict[int, int]:
    """J. C. P. Miller's recurrence (Knuth, The Art of Computer Programming, section 4.7).

    If A = C ** n, then A' C = n C' A, so k c[0] a[k] is the sum of (n j - i) c[j] a[i] over
    i + j = k. Each coefficient takes one step for each term of C, whatever n is.
    """
    terms, coups = factor
    highest, out_of = coups * max(terms), sum(terms.values()) ** coups
    most = min(highest + 1, comb(coups + len(terms) - 1, coups))
    if most * (100 + out_of.bit_length() / 7.5) > 2 * MAX_BYTES or most * len(terms) > 2e7:
        raise TooLarge
    first, *others = sorted(terms.items())
    weights, sums, waiting = {}, {0: 0}, [0]
    while waiting:
        place = heappop(waiting)
        weight = sums.pop(place) // (place * first[1]) if place else first[1] ** coups
        if not weight:
            continue
        weights[place] = weight
        for power, ways in others:
            if (later := place + power) not in sums:
                sums[later] = 0
                heappush(waiting, later)
            sums[later] += (coups * power - place) * ways * weight
        if len(weights) % 1024 == 0:
            progress(place, highest)
    return weights
