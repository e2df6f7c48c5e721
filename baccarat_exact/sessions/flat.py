"""Flat betting with no stops, where the session is a power of one coup's polynomial."""

from fractions import Fraction
from heapq import heappop, heappush
from math import comb, log, log2, pi, sqrt
from typing import NamedTuple

import numpy as np

from ..engine.kernel import Array
from ..progress import Progress
from .plan import Plan, StakedCoup, TooLarge, common_measure
from .results import MAX_ERROR, ROUNDOFF, Answer, Results, results_of
from .walk import MAX_BYTES

MAX_POINTS = 2**24
TAIL = 1e-13
"""The chance that may be left out at each end, and again in cells too small to list."""


class Lattice(NamedTuple):
    """A coup gains `lowest + grain * power`, with the weight that `terms` gives that power."""

    lowest: Fraction
    grain: Fraction
    terms: dict[int, int]

    @classmethod
    def of(cls, coup: StakedCoup, times: Fraction = Fraction(1)) -> "Lattice":
        lowest = min(coup.ways)
        grain = common_measure(gain - lowest for gain in coup.ways)
        terms = {int((gain - lowest) / grain): ways for gain, ways in coup.ways.items()}
        return cls(lowest * times, grain * times, terms)

    def chances(self) -> Array:
        deals = sum(self.terms.values())
        return np.array([ways / deals for ways in self.terms.values()])

    def range(self, coups: int) -> tuple[Fraction, Fraction]:
        """The results outside which each tail is under `TAIL`."""
        low, high = _window(np.array(list(self.terms), float), self.chances(), coups)
        return coups * self.lowest + low * self.grain, coups * self.lowest + high * self.grain


def _answer(plan: Plan, coups: int, results: Results, error: float = 0) -> Answer:
    times = plan.wager(0) / plan.coup.stake
    ev, variance = coups * times * plan.coup.ev, coups * times**2 * plan.coup.variance
    return Answer(results, ev, variance, Fraction(0), Fraction(coups), coups * plan.wager(0), error)


def power_exactly(plan: Plan, coups: int, progress: Progress) -> Answer:
    """J. C. P. Miller's recurrence (Knuth, The Art of Computer Programming, section 4.7).

    If A = C ** n, then A' C = n C' A, so k c[0] a[k] is the sum of (n j - i) c[j] a[i] over
    i + j = k. Each coefficient takes one step for each term of C, whatever n is.
    """
    lowest, grain, terms = Lattice.of(plan.coup, plan.wager(0) / plan.coup.stake)
    highest, out_of = coups * max(terms), plan.coup.deals**coups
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
    found = results_of(weights, out_of, grain)
    return _answer(plan, coups, Results(found.places, found.weights, out_of, grain, coups * lowest))


def _window(powers: Array, chances: Array, coups: int) -> tuple[int, int]:
    """Sums of powers outside which each tail is under `TAIL`, by Chernoff's bound.

    For any t > 0, the sum passes its mean by (n log E exp(t (X - mean)) - log p) / t with a
    chance of at most p. Half of `TAIL` for p, and a point to spare, cover the rounding here.
    """
    mean = float(powers @ chances)
    slopes = np.geomspace(1e-7, 500, 400) / max(powers.max(), 1)

    def reach(sign: int) -> float:
        growth = np.log1p(np.expm1(sign * np.outer(slopes, powers - mean)) @ chances)
        return float(((coups * growth - log(TAIL / 2)) / slopes).min())

    low, high = int(coups * mean - reach(-1)) - 1, int(coups * mean + reach(1)) + 2
    return max(low, 0), min(high, coups * int(powers.max()))


def _quick_size(least: int) -> int:
    """A length with only small factors, which the transform likes."""
    return min(odd << (-(-least // odd) - 1).bit_length() for odd in (1, 3, 5, 9, 15, 25, 27, 45))


def power_in_floats(plan: Plan, coups: int, progress: Progress) -> Answer:
    """Raise the coup's Fourier transform f to the power n, on a circle of M results.

    Proof of the bound, with u the roundoff and J the number of terms. The tails wrap around the
    circle, which moves at most 2 `TAIL`. By Cauchy-Schwarz and Parseval, the errors of all the
    chances add up to at most the 2-norm of the errors in f ** n, and those come from three places:
    1. A frequency that is skipped has |f| ** n < 1e-18.
    2. At the others `_powered` bounds the error.
    3. The inverse transform is out by at most 8 u log2 M of the norm (Higham, Accuracy and
       Stability of Numerical Algorithms, theorem 24.2). Twice that is allowed for other radixes.
    Cells too small to list add their own chance.
    """
    lowest, grain, terms = lattice = Lattice.of(plan.coup, plan.wager(0) / plan.coup.stake)
    if max(terms) > 2**36 or coups < 2:
        raise TooLarge
    powers, chances = np.array(list(terms)), lattice.chances()
    low, high = _window(powers, chances, coups)
    if (size := _quick_size(high - low + 1)) > MAX_POINTS:
        raise TooLarge

    progress(0, 3)
    spectrum = np.fft.rfft(np.bincount(powers % size, chances, size))
    transform_error = 16 * ROUNDOFF * log2(2 * size)
    slack = transform_error * sqrt(size) + len(terms) * ROUNDOFF
    kept = np.flatnonzero(np.abs(spectrum) + slack >= 1e-18 ** (1 / coups))
    spectrum[:] = 0
    squared_errors = squared_norm = 0.0
    for start in range(0, len(kept), 2**16):
        some = kept[start : start + 2**16]
        spectrum[some], errors = _powered(powers, chances, coups, some, size, low)
        squared_errors += 2 * float(errors @ errors)  # The other half of the circle mirrors this.
        squared_norm += 2 * float(np.vdot(spectrum[some], spectrum[some]).real)
        progress(len(kept) + start, 3 * len(kept))
    error = 1e-18 * sqrt(size) + sqrt(squared_errors) + transform_error * sqrt(squared_norm)
    del kept
    weights = np.fft.irfft(spectrum, size)[: high - low + 1]
    del spectrum
    # Results that cannot arise come out as noise, whose size the negative ones show.
    is_listed = weights > max(TAIL / size, -4 * weights.min())
    unlisted = float(weights.sum(where=~is_listed & (weights > 0)))
    error = 1.01 * (error + 2 * TAIL + unlisted + 200 * ROUNDOFF)
    if error > MAX_ERROR:
        raise TooLarge
    places = np.flatnonzero(is_listed)
    results = Results(places, weights[places], None, grain, coups * lowest + low * grain)
    return _answer(plan, coups, results, error)


def _powered(
    powers: Array, chances: Array, coups: int, frequencies: Array, size: int, low: int
) -> tuple[Array, Array]:
    """f ** n at these frequencies, for a circle that starts at `low`, and bounds on its error.

    A rounded f would be out by n u after the power. So f is turned until its likeliest term is
    real, and only z = f - 1 is formed, from angles a that are reduced in whole numbers. With s the
    mean of |a|, |z| <= s, and z is out by at most (J + 32) u s if each sine is good to 4 units in
    the last place. So |f| ** 2 - 1 is out by at most 4 times that, and the argument by twice that
    over |f|. The power multiplies the first by n / 2 and the second by n |f|, and both by at most
    |f| ** (n - 2). The last exponential and turn add at most 64 u |f| ** (n - 2).
    """

    def angles(steps: int) -> Array:
        turns = (frequencies * (steps % size) + size // 2) % size - size // 2
        return np.asarray(turns * (-2 * pi / size))

    likeliest = int(powers[chances.argmax()])
    real, imaginary, mean_angle = np.zeros((3, len(frequencies)))
    for power, chance in zip(powers.tolist(), chances, strict=True):
        if power != likeliest:
            angle = angles(power - likeliest)
            real -= 2 * chance * np.sin(angle / 2) ** 2
            imaginary += chance * np.sin(angle)
            mean_angle += chance * np.abs(angle)
    slip = 4 * (len(powers) + 32) * ROUNDOFF * mean_angle
    square = np.maximum(real * (2 + real) + imaginary**2, ROUNDOFF - 1)  # |f| ** 2 - 1
    turn = coups * np.arctan2(imaginary, 1 + real) + angles(coups * likeliest - low)
    most = np.exp((coups - 2) / 2 * np.log1p(square + slip))
    return np.exp(coups / 2 * np.log1p(square) + 1j * turn), most * (coups * slip + 64 * ROUNDOFF)
