"""A number of deals as a polynomial in the counts of the shoe.

The chance of a coup depends only on the multiset of cards that it uses. The coups that use two
fives and a nine, say, come in `c * fives * (fives - 1) * nines` ways, for a fixed number c.
"""

from collections import defaultdict
from collections.abc import Iterable
from functools import cache

Monomial = tuple[int, ...]
"""A sorted multiset of kinds of card, each an index into the counts."""

Polynomial = dict[Monomial, int]
"""Coefficients, in falling factorials unless a function says otherwise."""


def padded(polynomial: Polynomial, kinds: int, degree: int) -> Polynomial:
    """Follow each short coup with every card that could lie after it, up to `degree` cards."""
    by_degree: list[Polynomial] = [defaultdict(int) for _ in range(degree + 1)]
    for monomial, coefficient in polynomial.items():
        by_degree[len(monomial)][monomial] += coefficient
    for size in range(degree):
        for monomial, coefficient in by_degree[size].items():
            for kind in range(kinds):
                by_degree[size + 1][tuple(sorted((*monomial, kind)))] += coefficient
    return dict(by_degree[degree])


def combined(parts: Iterable[tuple[int, Polynomial]]) -> Polynomial:
    """The sum of some polynomials, each times a weight."""
    result: Polynomial = defaultdict(int)
    for weight, polynomial in parts:
        for monomial, coefficient in polynomial.items():
            result[monomial] += weight * coefficient
    return {monomial: coefficient for monomial, coefficient in result.items() if coefficient}


def in_powers(polynomial: Polynomial) -> Polynomial:
    """The same polynomial in ordinary powers."""
    return combined(
        (coefficient, _expand(monomial)) for monomial, coefficient in polynomial.items()
    )


@cache
def _expand(monomial: Monomial) -> Polynomial:
    if not monomial:
        return {(): 1}
    # The last factor is that kind's count, less the cards of its kind before it.
    shorter, kind = monomial[:-1], monomial[-1]
    times_count = {(*powers, kind): each for powers, each in _expand(shorter).items()}
    return combined([(1, times_count), (-shorter.count(kind), _expand(shorter))])
