"""This module writes a number of deals as a polynomial in the counts of the shoe.

The chance of a coup depends only on the multiset of its cards. The coups that use two fives and a
nine, say, come in `c * fives * (fives - 1) * nines` ways, for a fixed number c. So a term is a
multiset with its coefficient. It names only the cards that matter, and only as finely as they
matter: any cards may follow them.
"""

from collections import defaultdict
from collections.abc import Iterable
from itertools import pairwise

from ..game.cards import ANY_TEN, BY_VALUE, TEN_RANKS
from .multiset import ONE, Multiset, cards_in, size_of

Polynomial = dict[Multiset, int]


def add_to(polynomial: Polynomial, more: Polynomial, times: int = 1) -> None:
    """Add `times` another polynomial to this one, in place."""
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
    """Extend every term to `degree` cards, by following a short one with each value in turn."""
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
