"""This module finds the chance of each final profit when all stakes are fixed beforehand.

A coup is written as a polynomial: a gain of k with the chance p is the term p * x ** k. The product
of all the coups' polynomials then gives the chances of the total gain.
"""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from heapq import heappop, heappush
from itertools import pairwise
from math import comb, log, log2, pi, prod, sqrt
from typing import NamedTuple

import numpy as np

from ..engine.ways import Array
from ..progress import Progress
from .plan import StakedCoup, TooLarge, common_unit
from .results import MAX_ERROR, MAX_LOOSE_ERROR, ROUNDOFF, Profits, Solution, SparseRow
from .walk import MAX_BYTES

TAIL = 1e-13
"""A distribution may omit this much chance at each end, and as much again in tiny chances."""
MAX_EXACT_STEPS = 5_000_000
MAX_POINTS = 2**24
MAX_WORK = 2 * 10**8
"""A Fourier transform is given up if its frequencies times a coup's possible gains exceed this."""
GRID_POINTS = 3 * 2**19
SPREAD = 2.5
"""This is the standard deviation, in grid points, with which a result is smoothed."""

CoupCounts = Sequence[tuple[StakedCoup, int]]
"""This pairs each set of stakes with the number of coups that have it."""


class Factor(NamedTuple):
    """A factor is a batch of identical coups within a session.

    `coups` is the size of the batch. `terms` maps each possible gain in one coup to a whole-number
    weight, which is proportional to the chance of that gain.
    """

    terms: dict[int, int]
    coups: int

    def chances(self) -> Array:
        deals = sum(self.terms.values())
        return np.array([ways / deals for ways in self.terms.values()])


class Product(NamedTuple):
    """This lists the coups of a session, with each coup's gains rescaled to integers from 0 up.

    If the rescaled gains add up to k, the session's profit is `lowest + unit * k`.
    """

    lowest: Fraction
    unit: Fraction
    factors: list[Factor]

    @classmethod
    def of(cls, coups: CoupCounts) -> "Product":
        unit = common_unit(b - a for coup, _ in coups for a, b in pairwise(coup.ways))
        lowest, factors = Fraction(0), []
        for coup, times in sorted(coups, key=lambda each: -each[1]):
            least = min(coup.ways)
            lowest += times * least
            terms = {int((gain - least) / unit): ways for gain, ways in coup.ways.items()}
            factors.append(Factor(terms, times))
        return cls(lowest, unit, factors)

    def window(self) -> tuple[int, int]:
        """Return (low, high) bounds on a session's total gain, in steps of `unit` above `lowest`.

        The chance of a total below `low` is less than `TAIL`, as is the chance of a total above
        `high`.
        """
        # Chernoff: for any t > 0, a sum exceeds its mean by (log E exp(t (sum - mean)) - log p) / t
        # with a chance of at most p. Half of `TAIL` for p, and a point to spare, cover rounding.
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
        """Return (low, high) bounds on a session's final profit.

        The chance of a profit below `low` is less than `TAIL`, as is the chance of one above
        `high`.
        """
        low, high = self.window()
        return self.lowest + low * self.unit, self.lowest + high * self.unit


def _solution(coups: CoupCounts, results: Profits, error: float = 0) -> Solution:
    variance = Fraction(sum(times * coup.variance for coup, times in coups))
    return Solution(results, coups, variance, Fraction(0), error)


def multiply_exactly(coups: CoupCounts, progress: Progress) -> Solution:
    """Return the exact chance of each total profit from these independent coups."""
    lowest, unit, factors = Product.of(coups)
    results, highest, steps = 1, 0, []
    for terms, times in factors:
        highest += times * max(terms)
        results = min(results * comb(times + len(terms) - 1, times), highest + 1)
        steps.append(results * times * len(terms))
    if sum(steps[1:]) > MAX_EXACT_STEPS:
        raise TooLarge
    row = SparseRow(_power(factors[0], progress))
    for terms in (terms for terms, times in factors[1:] for _ in range(times)):
        row = SparseRow.merged([(row, power, ways) for power, ways in terms.items()])
    out_of = prod(coup.deals**times for coup, times in coups)
    return _solution(coups, replace(Profits.of(row, out_of, unit), origin=lowest))


def _power(factor: Factor, progress: Progress) -> dict[int, int]:
    """Count the ways to reach each total gain in `factor.coups` identical coups."""
    terms, coups = factor
    highest, out_of = coups * max(terms), sum(terms.values()) ** coups
    most = min(highest + 1, comb(coups + len(terms) - 1, coups))
    if most * (100 + out_of.bit_length() / 7.5) > 2 * MAX_BYTES or most * len(terms) > 2e7:
        raise TooLarge
    # This is J. C. P. Miller's recurrence (Knuth, TAOCP, section 4.7). If A = C ** n, then A' C = n
    # C' A, so k c[0] a[k] is the sum of (n j - i) c[j] a[i] over i + j = k. Each coefficient takes
    # one step for each term of C, whatever n is.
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


def multiply_by_fft(coups: CoupCounts, progress: Progress) -> Solution:
    """Return the chance of each total profit from these coups, in floats with an error bound."""
    polynomial = Product.of(coups)
    low, high = polynomial.window()
    if (size := _quick_fft_size(high - low + 1)) > MAX_POINTS:
        raise TooLarge
    spectrum, error = _spectrum(polynomial.factors, low, size, size, 1e-18, progress)
    weights = np.fft.irfft(spectrum, size)[: high - low + 1]
    del spectrum
    places, unlisted = _cells_to_list(weights, TAIL / size)
    # The transform is circular, so the tails wrap around, which moves at most 2 `TAIL`. By
    # Cauchy-Schwarz and Parseval, the errors of all the chances add up to at most the 2-norm of the
    # errors in the spectrum. Cells too small to list add their own chance.
    error = 1.01 * (error + 2 * TAIL + unlisted + 200 * ROUNDOFF)
    if error > MAX_ERROR:
        raise TooLarge
    origin = polynomial.lowest + low * polynomial.unit
    return _solution(coups, Profits(places, weights[places], None, polynomial.unit, origin), error)


def multiply_smoothed(coups: CoupCounts, progress: Progress) -> Solution:
    """Return approximate chances of the total profit, on an evenly spaced grid of amounts."""
    polynomial = Product.of(coups)
    low, high = polynomial.window()
    step = (high - low) // (GRID_POINTS - 64) + 1
    low -= 32 * step  # This leaves room for the smoothing at each end.
    spectrum, error = _spectrum(
        polynomial.factors, low, step * GRID_POINTS, GRID_POINTS, 1e-10, progress
    )
    # Blurring each result with a bell curve of deviation s leaves only the lowest frequencies.
    spectrum *= np.exp(-2 * (pi * SPREAD * np.arange(len(spectrum)) / GRID_POINTS) ** 2)
    weights = np.fft.irfft(spectrum, GRID_POINTS)
    places, unlisted = _cells_to_list(weights, 1e-7 / GRID_POINTS)
    # A result that lies d from some amount sends at most (1 / 2 + 1 / (s sqrt(2 pi))) times
    # exp(-d^2 / 2 s^2) of its chance to the other side. Over all results that is 1 + s sqrt(pi / 2)
    # times the smoothed chance of a point at that amount, which exceeds its neighbours' by under
    # 2%. A range has two ends, and 1e-7 covers the tails and the frequencies past the last.
    error += 2.04 * (1 + SPREAD * sqrt(pi / 2)) * (float(weights.max()) + error) + unlisted + 1e-7
    if error > MAX_LOOSE_ERROR:
        raise TooLarge
    origin, unit = polynomial.lowest + low * polynomial.unit, step * polynomial.unit
    return _solution(
        coups, Profits(places, weights[places], None, unit, origin, is_smoothed=True), error
    )


def _cells_to_list(weights: Array, least: float) -> tuple[Array, float]:
    """Select the probabilities in `weights` that exceed both `least` and the rounding noise.

    Return (indexes of the selected probabilities, sum of the positive probabilities left out).
    """
    # Results that cannot arise come out as noise, whose size the negative ones show.
    is_listed = weights > max(least, -4 * weights.min())
    return np.flatnonzero(is_listed), float(weights.sum(where=~is_listed & (weights > 0)))


def _quick_fft_size(least: int) -> int:
    return min(odd << (-(-least // odd) - 1).bit_length() for odd in (1, 3, 5, 9, 15, 25, 27, 45))


def _transform_error(points: int) -> float:
    """Return a bound on the relative rounding error of an FFT of this many points."""
    # Higham (Accuracy and Stability of Numerical Algorithms, theorem 24.2) gives 8 roundoffs for
    # each halving. That is doubled to allow for other radixes.
    return 16 * ROUNDOFF * log2(2 * points)


def _spectrum(
    factors: list[Factor], low: int, size: int, points: int, least: float, progress: Progress
) -> tuple[Array, float]:
    """Return (Fourier transform, error bound) for the distribution of a session's total gain.

    The distribution covers `size` consecutive totals, starting at `low`, on a grid of `points`
    points. Coefficients smaller than `least` may be left at 0. The bound applies to the 2-norm of
    the errors, and includes the rounding error of one inverse FFT.
    """
    if max(size >> 6, *(max(each.terms) for each in factors)) > 2**36:
        raise TooLarge
    progress(0, 3)
    kept = _large_frequencies(least, factors, size, points)
    if len(kept) * len(factors[0].terms) > MAX_WORK:
        raise TooLarge
    spectrum = np.zeros(points // 2 + 1, complex)
    squared_errors = squared_norm = work = 0.0
    for start in range(0, len(kept), 2**16):
        some = kept[start : start + 2**16]
        share = (start + len(some)) / len(kept)
        product, errors = _transform_power(factors[0], some, size, low)
        for factor in factors[1:]:
            is_left = np.abs(product) + errors >= least
            some, product, errors = some[is_left], product[is_left], errors[is_left]
            if (work := work + len(some) * len(factor.terms)) > MAX_WORK * share:
                raise TooLarge
            power, power_errors = _transform_power(factor, some, size, 0)
            errors = errors * (np.abs(power) + power_errors) + np.abs(product) * (
                power_errors + 4 * ROUNDOFF * np.abs(power)
            )
            product *= power
        spectrum[some] = product
        squared_errors += 2 * float(errors @ errors)  # The other half of the circle mirrors this.
        squared_norm += 2 * float(np.vdot(product, product).real)
        progress(len(kept) + start, 3 * len(kept))
    error = least * sqrt(points) + sqrt(squared_errors)
    return spectrum, error + _transform_error(points) * sqrt(squared_norm)


def _large_frequencies(least: float, factors: list[Factor], size: int, points: int) -> Array:
    """Return the frequencies worth computing in the Fourier transform of a session's total gain.

    At every other frequency, the magnitude of the transform is certain to be below `least`.
    """
    # With f a coup's transform, that of n coups is at most the mean of |f| ** 2, to the power n /
    # 2. That mean is the transform of the differences between two results of the same coup.
    coups, samples = sum(each.coups for each in factors), size if size == points else 4 * points
    gaps = np.concatenate([np.subtract.outer([*terms], [*terms]).ravel() for terms, _ in factors])
    pairs = [np.outer(each.chances(), each.chances()).ravel() * each.coups for each in factors]
    chances = np.concatenate(pairs) / coups
    places = np.rint(gaps * (samples / size)).astype(int) % samples
    squares = np.fft.rfft(np.bincount(places, chances, samples))[: points // 2 + 1].real
    slack = _transform_error(samples) * sqrt(samples) + (len(gaps) + 8) * ROUNDOFF
    if samples != size:  # Each gap was moved by up to half a sample.
        squares += np.arange(len(squares)) * (1.01 * pi / samples * chances[gaps != 0].sum())
    return np.flatnonzero(squares >= least ** (2 / coups) - slack)


def _transform_power(
    factor: Factor, frequencies: Array, size: int, low: int
) -> tuple[Array, Array]:
    """Return the Fourier transform of the total gain from the identical coups in `factor`.

    The transform has length `size`, and gains are measured from `low`. The result is two arrays:
    the value at each of the `frequencies`, and a bound on each value's error.
    """

    def angles(steps: int) -> Array:
        turns = (frequencies * (steps % size) + size // 2) % size - size // 2
        return np.asarray(turns * (-2 * pi / size))

    powers, chances, coups = list(factor.terms), factor.chances(), factor.coups
    # With u the roundoff, rounding a coup's transform f would put f ** n out by n u. So f is
    # rotated until its likeliest term is real, and only z = f - 1 is formed, from angles that are
    # reduced in whole numbers.
    likeliest = powers[chances.argmax()]
    real, imaginary, mean_angle = np.zeros((3, len(frequencies)))
    for power, chance in zip(powers, chances, strict=True):
        if power != likeliest:
            angle = angles(power - likeliest)
            real -= 2 * chance * np.sin(angle / 2) ** 2
            imaginary += chance * np.sin(angle)
            mean_angle += chance * np.abs(angle)
    # With J terms and s the mean angle, |z| <= s, and z is out by at most (J + 32) u s if each sine
    # is good to 4 units in the last place. So |f| ** 2 - 1 is out by at most 4 times that, and the
    # argument by twice that over |f|.
    rounding = 4 * (len(powers) + 32) * ROUNDOFF * mean_angle
    square = np.maximum(real * (2 + real) + imaginary**2, ROUNDOFF - 1)  # |f| ** 2 - 1
    turn = coups * np.arctan2(imaginary, 1 + real) + angles(coups * likeliest - low)
    # The power multiplies those errors by n / 2 and by n |f|, and both by at most |f| ** (n - 2).
    # The last exponential and rotation add at most 64 u |f| ** (n - 2). For n = 1 a square root
    # near 0 is out by more, which counting n as 2 covers.
    most = np.exp((coups - 2) / 2 * np.log1p(square + rounding))
    errors = most * (max(coups, 2) * rounding + 64 * ROUNDOFF)
    return np.exp(coups / 2 * np.log1p(square) + 1j * turn), errors
