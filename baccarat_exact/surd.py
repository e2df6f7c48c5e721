"""This module does exact arithmetic on numbers like 1 + 2 * sqrt(3), such as standard deviations.

SymPy is used to format these numbers for output. The arithmetic is implemented here because SymPy
determines a number's sign numerically, which is not a proof and takes milliseconds.
"""

import operator
import re
from collections.abc import Callable
from decimal import Decimal
from fractions import Fraction
from math import floor, isfinite, isqrt
from numbers import Rational
from typing import Any, overload

from .errors import BaccaratError


class Surd:
    """A surd is the irrational number `rational + factor * sqrt(radicand)`.

    A surd can be compared exactly with any real number, and rounded or formatted to any number of
    digits. Arithmetic is exact, and returns a Fraction if the square root cancels. Arithmetic with
    a float returns a float. Arithmetic between surds with unrelated roots, such as sqrt(2) and
    sqrt(3), returns a SymPy expression.
    """

    __slots__ = ("factor", "radicand", "rational")

    def __init__(self, rational: Fraction, factor: Fraction, radicand: int) -> None:
        if not factor or radicand <= 0 or isqrt(radicand) ** 2 == radicand:
            raise BaccaratError(
                "a surd is irrational; give a factor other than 0, "
                "and a positive radicand that is not a square"
            )
        self.rational, self.factor, self.radicand = Fraction(rational), Fraction(factor), radicand

    def _with(self, rational: Fraction, factor: Fraction) -> "Real":
        if not factor:
            return rational
        surd = object.__new__(Surd)  # The radicand has been checked.
        surd.rational, surd.factor, surd.radicand = rational, factor, self.radicand
        return surd

    def _parts(self, other: object) -> tuple[Any, Any] | None:
        """Return rational (a, b) such that `other` is a + b * sqrt(self.radicand), or else None."""
        if not isinstance(other, Surd):
            return (other, 0) if isinstance(other, int | Fraction | Rational) else None
        if other.radicand == self.radicand:
            return other.rational, other.factor
        ratio = sqrt(Fraction(other.radicand, self.radicand))
        return None if isinstance(ratio, Surd) else (other.rational, other.factor * ratio)

    def _inexact_or_symbolic(self, operation: Callable[[Any, Any], Any], other: object) -> Any:
        if isinstance(other, Surd):
            return operation(self._sympy_(), other._sympy_()).expand()
        return operation(float(self), other) if isinstance(other, float) else NotImplemented

    def __add__(self, other: "Real | int") -> "Real":
        if parts := self._parts(other):
            return self._with(self.rational + parts[0], self.factor + parts[1])
        return self._inexact_or_symbolic(operator.add, other)  # type: ignore[no-any-return]

    def __mul__(self, other: "Real | int") -> "Real":
        if parts := self._parts(other):
            rational, factor = parts
            return self._with(
                self.rational * rational + self.factor * factor * self.radicand,
                self.rational * factor + self.factor * rational,
            )
        return self._inexact_or_symbolic(operator.mul, other)  # type: ignore[no-any-return]

    __radd__, __rmul__ = __add__, __mul__

    def __pos__(self) -> "Surd":
        return self

    def __neg__(self) -> "Real":
        return self._with(-self.rational, -self.factor)

    def __abs__(self) -> "Real":
        return -self if self < 0 else self

    def __sub__(self, other: "Real | int") -> "Real":
        return self + -other

    def __rsub__(self, other: "Real | int") -> "Real":
        return -self + other

    def __truediv__(self, other: "Real | int") -> "Real":
        return self * (Fraction(1) / other)

    def __rtruediv__(self, other: "Real | int") -> "Real":
        norm = self.rational**2 - self.factor**2 * self.radicand
        return self._with(self.rational / norm, -self.factor / norm) * other

    def __floordiv__(self, other: "Real | int") -> int:
        return floor(self / other)

    def __rfloordiv__(self, other: "Real | int") -> int:
        return floor(other / self)

    def __mod__(self, other: "Real | int") -> "Real":
        return self - other * (self // other)

    def __rmod__(self, other: "Real | int") -> "Real":
        return other - self * (other // self)

    def __divmod__(self, other: "Real | int") -> tuple[int, "Real"]:
        return self // other, self % other

    def __pow__(self, power: int) -> "Real":
        """Raise to a whole power exactly. Any other power gives a float, as for a Fraction."""
        if power != int(power):
            return float(self) ** power  # type: ignore[return-value]
        if power <= 0:
            return 1 / self**-power if power else Fraction(1)
        half: Real = self ** (int(power) // 2)
        return half * half * self if power % 2 else half * half

    def __rpow__(self, base: float) -> Any:
        return base ** float(self)

    def _key(self) -> tuple[Fraction, Fraction]:
        """Return a value that is the same for equal surds, however their roots are written."""
        return self.rational, self.factor * abs(self.factor) * self.radicand

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Surd) and self._key() == other._key()

    def __hash__(self) -> int:
        return hash(self._key())

    def _compared(self, holds: Callable[[Any, Any], bool], other: object) -> bool:
        if isinstance(other, float | Decimal):
            if not isfinite(other):
                return holds(0, other)
            other = Fraction(other)
        if parts := self._parts(other):
            # x * |x| keeps order and sign, and clears the root.
            factor, rational = self.factor - parts[1], parts[0] - self.rational
            return holds(factor * abs(factor) * self.radicand, rational * abs(rational))
        if not isinstance(other, Surd):
            return NotImplemented  # type: ignore[no-any-return]
        digits = 20  # Unrelated roots are never equal, so some digit tells them apart.
        while self.near(digits) == other.near(digits):
            digits *= 2
        return holds(self.near(digits), other.near(digits))

    def __lt__(self, other: "Real | float") -> bool:
        return self._compared(operator.lt, other)

    def __le__(self, other: "Real | float") -> bool:
        return self._compared(operator.le, other)

    def __gt__(self, other: "Real | float") -> bool:
        return self._compared(operator.gt, other)

    def __ge__(self, other: "Real | float") -> bool:
        return self._compared(operator.ge, other)

    def _floor(self, scale: int) -> int:
        """Return the floor of this number times `scale`, using only integers."""
        denominator = self.rational.denominator * self.factor.denominator
        whole = int(self.rational * denominator) * scale
        root = isqrt((int(self.factor * denominator) * scale) ** 2 * self.radicand)
        return (whole + root if self.factor > 0 else whole - root - 1) // denominator

    def __floor__(self) -> int:
        return self._floor(1)

    def __ceil__(self) -> int:
        return floor(self) + 1

    def __trunc__(self) -> int:
        return floor(self) if self > 0 else floor(self) + 1

    __int__ = __trunc__

    def near(self, digits: int) -> Fraction:
        """Return a fraction that has the same first `digits` decimals as this number."""
        scale = 10**digits
        return Fraction(2 * self._floor(scale) + 1, 2 * scale)

    def _near_in_figures(self, figures: int) -> tuple[Fraction, int]:
        """Approximate this number to at least `figures` significant figures.

        Return (the approximation as a fraction, the number of its decimal places that are correct).
        """
        digits = figures
        while abs(self._floor(10**digits)) < 10**figures:
            digits *= 2
        return self.near(digits), digits

    @overload
    def __round__(self, digits: None = None) -> int: ...
    @overload
    def __round__(self, digits: int) -> Fraction: ...
    def __round__(self, digits: int | None = None) -> int | Fraction:
        return round(self.near(max(digits or 0, 0) + 1), digits)

    def __float__(self) -> float:
        return float(self._near_in_figures(40)[0])

    def __format__(self, spec: str) -> str:
        """Format the number with a float's format spec, like ".30f", with no loss of precision."""
        precision = re.search(r"\.(\d+)[a-zA-Z%]?$", spec)
        if not precision:
            return format(float(self) if re.search("[efgnEFG%]$", spec) else str(self), spec)
        places = int(precision[1])
        if not spec.endswith(("f", "F", "%")) and places < 15:
            # Decimal writes exponents in its own way, so it only rounds, and a float writes.
            figures = places if spec.endswith(("e", "E")) else max(places - 1, 0)
            return format(float(format(self._decimal(places), f".{figures}e")), spec)
        return format(self._decimal(places), spec)

    def _decimal(self, places: int) -> Decimal:
        near, digits = self._near_in_figures(places + 3)
        sign, figures, _ = Decimal(int(near * 10 ** (digits + 1))).as_tuple()
        return Decimal((sign, figures, -digits - 1))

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
