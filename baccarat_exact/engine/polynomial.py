"""This module does arithmetic on polynomials whose variables are a shoe's card counts.

Two fives and a nine can be dealt in `3 * fives * (fives - 1) * nines` ways. A polynomial is a dict
that stores such a term as those three cards, packed as a multiset, with the coefficient 3. A term
leaves out any later cards, and any ranks and suits, that make no difference.
"""

from collections import defaultdict
from collections.abc import Iterable
from itertools import pairwise

from ..game.cards import ANY_TEN, BY_VALUE, TEN_RANKS
from .multiset import ONE, Multiset, cards_in, size_of

Polynomial = dict[Multiset, int]


def add_to(polynomial: Polynomial, more: Polynomial, times: int = 1) -> None:
    """Add `more`, multiplied by `times`, to `polynomial` in place."""
    for cards, coefficient in more.items():
        polynomial[cards] = polynomial.get(cards, 0) + coefficient * times


def combined(parts: Iterable[tuple[int, Polynomial]]) -> Polynomial:
    """Return the sum of some polynomials, each times a weight."""
    result: Polynomial = {}
    for weight, polynomial in parts:
        add_to(result, polynomial, weight)
    return {cards: coefficient for cards, coefficient in result.items() if coefficient}


def degree_of(polynomial: Polynomial) -> int:
    return max(map(size_of, polynomial), default=0)


def padded(polynomial: Polynomial, degree: int) -> Polynomial:
    """Rewrite a polynomial so that every term has `degree` cards, the added ones of any value."""
    by_degree: list[Polynomial] = [defaultdict(int) for _ in range(degree + 1)]
    for cards, coefficient in polynomial.items():
        by_degree[size_of(cards)][cards] = coefficient
    values = [ONE[card] for card in BY_VALUE]
    for short, longer in pairwise(by_degree):
        for cards, coefficient in short.items():
            for value in values:
                longer[cards + value] += coefficient
    return dict(by_degree[degree])


def by_rank(polynomial: Polynomial) -> Polynomial:
    """Rewrite a polynomial so that each ten-valued card is a ten, a jack, a queen or a king."""
    result: Polynomial = defaultdict(int)
    while polynomial:
        named: Polynomial = defaultdict(int)
        for cards, coefficient in polynomial.items():
            if ANY_TEN not in cards_in(cards):
                result[cards] += coefficient
                continue
            for rank in TEN_RANKS:
                named[cards - ONE[ANY_TEN] + ONE[rank]] += coefficient
        polynomial = named
    return dict(result)
