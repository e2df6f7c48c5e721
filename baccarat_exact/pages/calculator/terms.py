"""This module encodes the polynomials that give bets' chances, for the calculator's JavaScript.

Each term of a polynomial is a sequence of cards. A term is stored as its last card plus a reference
to its prefix, called its stem, so a shared prefix is evaluated only once. script/data.js describes
the fields.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import pairwise

from ...engine.multiset import cards_in
from ...engine.polynomial import Polynomial
from ...engine.pools import is_one_of
from ...game.cards import ANY_TEN, Card

Term = tuple[Card, ...]
Draw = tuple[tuple[str, str | int], ...]
"""A draw names a card, and counts the earlier cards that share its value, rank or suit."""


def packed(polynomials: Sequence[Polynomial]) -> dict[str, object]:
    """Return the polynomials as compact JSON data, in the form that script/data.js describes."""
    multisets = {multiset for polynomial in polynomials for multiset in polynomial}
    stems = {cards[:size] for cards in map(cards_in, multisets) for size in range(len(cards) + 1)}
    # In this order no term's stem lies before that of the term before it.
    terms = sorted({(), *stems}, key=lambda term: (len(term), term))
    place = {term: index for index, term in enumerate(terms)}
    draws: dict[Draw, int] = {}
    last_draws = [draws.setdefault(_last_draw(term), len(draws)) for term in terms[1:]]

    def groups(polynomial: Polynomial) -> list[dict[str, object]]:
        alike = defaultdict(list)
        for multiset, coefficient in polynomial.items():
            term = cards_in(multiset)
            alike[len(term), coefficient].append(place[term])
        return [
            {"cards": cards, "coefficient": coefficient, "gaps": _gaps(sorted(places))}
            for (cards, coefficient), places in sorted(alike.items())
        ]

    return {
        "draws": [dict(draw) for draw in draws],
        "steps": _gaps(place[term[:-1]] for term in terms),
        "lastDraws": [0, *last_draws],
        "polynomials": [groups(polynomial) for polynomial in polynomials],
    }


def _gaps(places: Iterable[int]) -> list[int]:
    return [after - before for before, after in pairwise([0, *places])]


def _last_draw(term: Term) -> Draw:
    *before, card = term
    of_value = [each for each in before if each.value == card.value]
    ranked = [each for each in of_value if each.rank and card.rank and not card.value]
    suited = [each for each in of_value if each.suit and card.suit and each.rank == card.rank]
    return (
        ("card", card.rank or str(ANY_TEN)),
        ("suits", card.suit),
        ("sameValue", len(of_value)),
        ("sameRank", sum(each.rank == card.rank for each in ranked)),
        ("rankedTens", len(ranked)),
        ("sameSuits", sum(is_one_of(each, card) for each in suited)),
        ("suitedOfRank", len(suited)),
    )
