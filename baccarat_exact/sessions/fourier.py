"""The same product of powers in floats, by the Fourier transform, with a proved bound."""

from math import log2, pi, sqrt

import numpy as np

from ..engine.kernel import Array
from ..progress import Progress
from .flat import TAIL, Coups, Factor, Lattice, answer_of
from .plan import TooLarge
from .results import MAX_ERROR, ROUNDOFF, Answer, Results

MAX_POINTS = 2**24
MAX_WORK = 2 * 10**8
"""Frequencies times terms, in the factors after the first."""
BLUR_POINTS = 3 * 2**19
BLUR = 2.5
"""The standard deviation of a blur, in points."""
MAX_BLURRED_ERROR = 5e-4


def power_in_floats(coups: Coups, progress: Progress) -> Answer:
    """Multiply the coups' Fourier transforms, on a circle of M results.

    Proof of the bound, with u the roundoff. The tails wrap around the circle, which moves at most
    2 `TAIL`. By Cauchy-Schwarz and Parseval, the errors of all the chances add up to at most the
    2-norm of the errors in the product, which `_spectrum` bounds. Cells too small to list add
    their own chance.
    """
    lattice = Lattice.of(coups)
    low, high = lattice.window()
    if (size := _quick_size(high - low + 1)) > MAX_POINTS:
        raise TooLarge
    spectrum, error = _spectrum(lattice.factors, low, size, size, 1e-18, progress)
    weights = np.fft.irfft(spectrum, size)[: high - low + 1]
    del spectrum
    places, unlisted = _listed(weights, TAIL / size)
    error = 1.01 * (error + 2 * TAIL + unlisted + 200 * ROUNDOFF)
    if error > MAX_ERROR:
        raise TooLarge
    origin = lattice.lowest + low * lattice.grain
    return answer_of(coups, Results(places, weights[places], None, lattice.grain, origin), error)


def power_blurred(coups: Coups, progress: Progress) -> Answer:
    """Where the results are too many to list, spread each over some points of a coarser grid.

    The spread is a bell curve of deviation s, so only the lowest frequencies are left. A result
    that lies d from some amount sends at most (1 / 2 + 1 / (s sqrt(2 pi))) exp(-d^2 / 2 s^2) of its
    chance to the other side. Over all results that is 1 + s sqrt(pi / 2) times the blurred chance
    of a point at that amount, which passes its neighbours' by under 2%. A range has two ends, and
    1e-7 covers the tails and the frequencies past the last.
    """
    lattice = Lattice.of(coups)
    low, high = lattice.window()
    step = (high - low) // (BLUR_POINTS - 64) + 1
    low -= 32 * step  # Room for the blur at each end.
    spectrum, error = _spectrum(
        lattice.factors, low, step * BLUR_POINTS, BLUR_POINTS, 1e-10, progress
    )
    spectrum *= np.exp(-2 * (pi * BLUR * np.arange(len(spectrum)) / BLUR_POINTS) ** 2)
    weights = np.fft.irfft(spectrum, BLUR_POINTS)
    places, unlisted = _listed(weights, 1e-7 / BLUR_POINTS)
    error += 2.04 * (1 + BLUR * sqrt(pi / 2)) * (float(weights.max()) + error) + unlisted + 1e-7
    if error > MAX_BLURRED_ERROR:
        raise TooLarge
    origin, grain = lattice.lowest + low * lattice.grain, step * lattice.grain
    return answer_of(
        coups, Results(places, weights[places], None, grain, origin, is_blurred=True), error
    )


def _listed(weights: Array, least: float) -> tuple[Array, float]:
    """The places of the cells to list, and the chance in the others."""
    # Results that cannot arise come out as noise, whose size the negative ones show.
    is_listed = weights > max(least, -4 * weights.min())
    return np.flatnonzero(is_listed), float(weights.sum(where=~is_listed & (weights > 0)))


def _quick_size(least: int) -> int:
    """A length with only small factors, which the transform likes."""
    return min(odd << (-(-least // odd) - 1).bit_length() for odd in (1, 3, 5, 9, 15, 25, 27, 45))


def _transform_error(points: int) -> float:
    """As a share of the norm: 8 u log2 M, and twice that is allowed for other radixes.

    See Higham, Accuracy and Stability of Numerical Algorithms, theorem 24.2.
    """
    return 16 * ROUNDOFF * log2(2 * points)


def _spectrum(
    factors: list[Factor], low: int, size: int, points: int, least: float, progress: Progress
) -> tuple[Array, float]:
    """The frequencies for so many points, on a circle of `size` powers that starts at `low`.

    Those found to be under `least` are left at 0. The bound is on the 2-norm of the errors, with
    those of the inverse transform that is to follow.
    """
    if max(size >> 6, *(max(each.terms) for each in factors)) > 2**36:
        raise TooLarge
    progress(0, 3)
    kept = _may_reach(least, factors, size, points)
    spectrum = np.zeros(points // 2 + 1, complex)
    squared_errors = squared_norm = work = 0.0
    for start in range(0, len(kept), 2**16):
        some = kept[start : start + 2**16]
        share = (start + len(some)) / len(kept)
        product, errors = _powered(factors[0], some, size, low)
        for factor in factors[1:]:
            is_left = np.abs(product) + errors >= least
            some, product, errors = some[is_left], product[is_left], errors[is_left]
            if (work := work + len(some) * len(factor.terms)) > MAX_WORK * share:
                raise TooLarge
            power, slips = _powered(factor, some, size, 0)
            errors = errors * (np.abs(power) + slips) + np.abs(product) * (
                slips + 4 * ROUNDOFF * np.abs(power)
            )
            product *= power
        spectrum[some] = product
        squared_errors += 2 * float(errors @ errors)  # The other half of the circle mirrors this.
        squared_norm += 2 * float(np.vdot(product, product).real)
        progress(len(kept) + start, 3 * len(kept))
    error = least * sqrt(points) + sqrt(squared_errors)
    return spectrum, error + _transform_error(points) * sqrt(squared_norm)


def _may_reach(least: float, factors: list[Factor], size: int, points: int) -> Array:
    """The frequencies at which the product may be this large, from a single transform.

    Over n coups it is at most the mean of |f| ** 2, to the power n / 2. That mean is the transform
    of the differences between two results of the same coup.
    """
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


def _powered(factor: Factor, frequencies: Array, size: int, low: int) -> tuple[Array, Array]:
    """f ** n at these frequencies, for a circle that starts at `low`, and bounds on its error.

    A rounded f would be out by n u after the power. So f is turned until its likeliest term is
    real, and only z = f - 1 is formed, from angles a that are reduced in whole numbers. With s the
    mean of |a|, |z| <= s, and z is out by at most (J + 32) u s if each sine is good to 4 units in
    the last place. So |f| ** 2 - 1 is out by at most 4 times that, and the argument by twice that
    over |f|. The power multiplies the first by n / 2 and the second by n |f|, and both by at most
    |f| ** (n - 2). The last exponential and turn add at most 64 u |f| ** (n - 2). J is the number
    of terms. For n = 1 a square root near 0 is out by more, which counting it as 2 covers.
    """

    def angles(steps: int) -> Array:
        turns = (frequencies * (steps % size) + size // 2) % size - size // 2
        return np.asarray(turns * (-2 * pi / size))

    powers, chances, coups = list(factor.terms), factor.chances(), factor.coups
    likeliest = powers[chances.argmax()]
    real, imaginary, mean_angle = np.zeros((3, len(frequencies)))
    for power, chance in zip(powers, chances, strict=True):
        if power != likeliest:
            angle = angles(power - likeliest)
            real -= 2 * chance * np.sin(angle / 2) ** 2
            imaginary += chance * np.sin(angle)
            mean_angle += chance * np.abs(angle)
    slip = 4 * (len(powers) + 32) * ROUNDOFF * mean_angle
    square = np.maximum(real * (2 + real) + imaginary**2, ROUNDOFF - 1)  # |f| ** 2 - 1
    turn = coups * np.arctan2(imaginary, 1 + real) + angles(coups * likeliest - low)
    most = np.exp((coups - 2) / 2 * np.log1p(square + slip))
    errors = most * (max(coups, 2) * slip + 64 * ROUNDOFF)
    return np.exp(coups / 2 * np.log1p(square) + 1j * turn), errors
