"""This module does fast, exact arithmetic on polynomials in x and y with very large coefficients.

The coefficients are stored in base 2 ** 32, with one int64 array for each digit position. Digits
may be negative or exceed the base, so carrying is needed only once in thirty additions. Nearly all
the work is therefore integer array addition, which involves no rounding.
"""

from collections.abc import Sequence
from itertools import zip_longest

import numpy as np

from ..engine.ways import Array

BASE_BITS = 32
MOST_BITS = 62
LARGEST_EXPONENT = 1023


class Series:
    """This is a polynomial in x and y, whose coefficients are long integers stored as digits.

    `places` has an array for each digit position, least significant first. Each array has a row for
    each power of x, and a column for each power of y, starting at y ** `lowest`. No digit exceeds 2
    ** `bits` in absolute value.
    """

    def __init__(self, places: list[Array], lowest: int, bits: int) -> None:
        self._places, self._bits = places, bits
        self._rows, width = places[0].shape
        self._powers = range(lowest, lowest + width)

    @classmethod
    def constant(cls, number: int) -> "Series":
        digits = []
        while number.bit_length() > BASE_BITS:
            number, digit = divmod(number, 1 << BASE_BITS)
            digits.append(digit)
        return cls([np.array([[digit]], np.int64) for digit in (*digits, number)], 0, BASE_BITS)

    def __add__(self, other: "Series") -> "Series":
        self._carry_if_needed(1)
        other._carry_if_needed(1)
        rows, mine, theirs = max(self._rows, other._rows), self._powers, other._powers
        powers = range(min(mine.start, theirs.start), max(mine.stop, theirs.stop))
        padded = self._zero_padded(rows, powers), other._zero_padded(rows, powers)
        places = [np.add(*pair) for pair in zip_longest(*padded, fillvalue=0)]
        return Series(places, powers.start, max(self._bits, other._bits) + 1)

    def times_binomial(self, power_of_y: int, exponent: int) -> "Series":
        """Return this series times (1 + x * y ** power_of_y) ** exponent."""
        series, at_once = self, MOST_BITS - BASE_BITS
        for done in range(0, exponent, at_once):
            series = series._times_binomial(power_of_y, min(at_once, exponent - done))
        return series

    def row(self, power_of_x: int, powers: range) -> list[int]:
        """Return the coefficient of x ** power_of_x * y ** p for each p in `powers`."""
        numbers, columns = np.zeros(len(powers), object), self._columns_within(powers)
        if power_of_x < self._rows:
            for at, place in enumerate(self._places):
                numbers[columns] += place[power_of_x].astype(object) << at * BASE_BITS
        return list(numbers)

    def divided(self, divisors: Sequence[int], powers: range) -> Array:
        """Return a float array of the coefficients, with those of x ** n divided by `divisors[n]`.

        The array has a row for each power of x, and a column for each power of y in `powers`.
        """
        self._carry()
        rows, quotients = min(self._rows, len(divisors)), np.zeros((len(divisors), len(powers)))
        # Both sides are scaled down by the divisor's size, as either may be too large for a float.
        sizes = np.array([[divisor.bit_length()] for divisor in divisors[:rows]], np.int32)
        for at, place in enumerate(self._places):
            worth = np.ldexp(1.0, np.minimum(at * BASE_BITS - sizes, LARGEST_EXPONENT))
            quotients[:rows, self._columns_within(powers)] += place[:rows] * worth
        quotients /= [[divisor / 2 ** divisor.bit_length()] for divisor in divisors]
        return quotients

    def _times_binomial(self, power_of_y: int, steps: int) -> "Series":
        # For m = x * y ** n, (1 + m) ** k is m ** k * (1 + 1 / m) ** k, which works in place.
        self._carry_if_needed(steps)
        reach = power_of_y * steps
        powers = range(self._powers.start + min(reach, 0), self._powers.stop + max(reach, 0))
        moved = Series(self._places, self._powers.start + reach, self._bits)
        places = moved._zero_padded(self._rows + steps, powers, top=steps)
        # With the rows laid end to end, 1 / m moves every coefficient back the same distance.
        distance = len(powers) + power_of_y
        for digits in map(np.ravel, places):
            for step in reversed(range(steps)):
                digits[step * distance : -distance] += digits[(step + 1) * distance :]
        return Series(places, powers.start, self._bits + steps)

    def _columns_within(self, powers: range) -> slice:
        return slice(self._powers.start - powers.start, self._powers.stop - powers.start)

    def _zero_padded(self, rows: int, powers: range, top: int = 0) -> list[Array]:
        frames = [np.zeros((rows, len(powers)), np.int64) for _ in self._places]
        for frame, place in zip(frames, self._places, strict=True):
            frame[top : top + self._rows, self._columns_within(powers)] = place
        return frames

    def _carry_if_needed(self, doublings: int) -> None:
        if self._bits + doublings > MOST_BITS:
            self._carry()

    def _carry(self) -> None:
        """Carry between the coefficients' digits, until each digit is within 2 ** 31 of zero."""
        half, carry = 1 << BASE_BITS - 1, np.zeros_like(self._places[0])
        for place in self._places:
            place += carry
            place += half
            np.right_shift(place, BASE_BITS, out=carry)
            place &= 2 * half - 1
            place -= half
        if carry.any():
            self._places.append(carry)
        self._bits = BASE_BITS
