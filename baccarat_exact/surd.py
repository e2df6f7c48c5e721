"""Exact arithmetic with one square root, for standard deviations and Nash equilibria.

SymPy spells these numbers for output. It settles their signs numerically, though, and takes
milliseconds over each, so the arithmetic that proofs rest on is done here.
"""

from fractions import Fraction
from functools import total_ordering
from math import isqrt
from typing import Any


@total_ordering
class Surd:
    """The irrational number `rational + factor * sqrt(radicand)`. Make one with `sqrt`."""

    __slots__ = ("factor", "radicand", "rational")

    def __init__(self, rational: Fraction, factor: Fraction, radicand: int) -> None:
        self.rational, self.factor, self.radicand = rational, factor, radicand

    def _with(self, rational: Fraction, factor: Fraction) -> "Real":
        return Surd(rational, factor, self.radicand) if factor else rational

    def _parts(self, other: "Real | int") -> tuple[Fraction | int, Fraction | int]:
        if not isinstance(other, Surd):
            return other, 0
        if other.radicand != self.radicand:
            raise ArithmeticError("surds with different radicands do not mix")
        return other.rational, other.factor

    def __add__(self, other: "Real | int") -> "Real":
        rational, factor = self._parts(other)
        return self._with(self.rational + rational, self.factor + factor)

    def __mul__(self, other: "Real | int") -> "Real":
        rational, factor = self._parts(other)
        return self._with(
            self.rational * rational + self.factor * factor * self.radicand,
            self.rational * factor + self.factor * rational,
        )

    __radd__, __rmul__ = __add__, __mul__

    def __neg__(self) -> "Surd":
        return Surd(-self.rational, -self.factor, self.radicand)

    def __sub__(self, other: "Real | int") -> "Real":
        return self + -other

    def __rsub__(self, other: "Real | int") -> "Real":
        return -self + other

    def __truediv__(self, other: "Real | int") -> "Real":
        return self * (Fraction(1) / other)

    def __rtruediv__(self, other: "Real | int") -> "Real":
        norm = self.rational**2 - self.factor**2 * self.radicand
        return Surd(self.rational / norm, -self.factor / norm, self.radicand) * other

    def _key(self) -> tuple[Fraction, Fraction]:
        return self.rational, self.factor * abs(self.factor) * self.radicand

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Surd) and self._key() == other._key()

    def __hash__(self) -> int:
        return hash(self._key())

    def __lt__(self, other: "Real | int") -> bool:
        gap = self - other
        if not isinstance(gap, Surd):
            return gap < 0
        # x * |x| keeps order and sign, and clears the root.
        rational, signed_square = gap._key()
        return signed_square < -rational * abs(rational)

    def near(self, digits: int) -> Fraction:
        """A fraction within 10 ** -digits of this number."""
        scale = 10**digits * (abs(self.factor.numerator) // self.factor.denominator + 1)
        return self.rational + self.factor * Fraction(isqrt(self.radicand * scale**2), scale)

    def __float__(self) -> float:
        return float(self.near(60))

    def _sympy_(self) -> Any:
        import sympy

        root = sympy.sqrt(self.radicand)
        return sympy.Rational(self.rational) + sympy.Rational(self.factor) * root

    def __repr__(self) -> str:
        return str(self._sympy_())


Real = Fraction | Surd


def sqrt(square: Fraction | int) -> Real:
    radicand = square.numerator * square.denominator
    root = isqrt(radicand)
    if root * root == radicand:
        return Fraction(root, square.denominator)
    return Surd(Fraction(0), Fraction(1, square.denominator), radicand)
