"""This module does arithmetic on polynomials whose variables are a shoe's card counts.

For example, two fives and a nine can be dealt in `3 * fives * (fives - 1) * nines` ways. A
polynomial is a dict with an item for each such term. Here the key is the three cards, packed into
an integer, and the value is the coefficient 3. A key omits any cards, ranks and suits that do not
affect the bet.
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
    """Return a copy of a polynomial in card counts with every term extended to `degree` cards.

    A shorter term is replaced by one term for each combination of values of the extra cards.
    """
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
    """Rewrite a polynomial in card counts to use separate counts of T, J, Q and K.

    Each term that contains a generic ten-valued card is expanded over those four ranks.
    """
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
