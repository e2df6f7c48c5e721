"""Comparisons that come out the same in every coup, which are nearly always a slip."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import combinations_with_replacement

from .facts import SIZE, CardFact, only
from .terms import Answer, Expression, Fact, facts_of, tell

MAX_CASES = 500
"""Past this many, a comparison is taken to be able to go either way."""


def outcomes(comparison: Expression) -> set[Expression]:
    """True, False or both. Its facts are taken as unrelated, so none is left out wrongly."""
    rests = {comparison}
    for fact in facts_of(comparison):
        rests = {tell(rest, fact, value) for rest in rests for value in _values(fact)}
        if len(rests) > MAX_CASES:
            return {True, False}
    return rests


def slip(comparison: str, can_be: set[Expression]) -> str:
    """What to say of a comparison that has only one outcome."""
    verdict = "always holds" if True in can_be else "can never hold"
    hints = (hint for word, hint in _RANGES.items() if word in comparison.lower())
    return f"the comparison {comparison} {verdict}; {next(hints, 'check its numbers')}"


_RANGES = {
    "value": "values run from 0 to 9, and tens and faces are 0",
    "total": "a total runs from 0 to 9",
    "size": "a hand has 2 or 3 cards",
    ".rank": "ranks run from the ace up to the king",
}


@lru_cache(maxsize=256)
def _values(fact: Fact) -> Iterable[Answer]:
    """What a fact can be, once its cards are dealt."""
    if not isinstance(fact, CardFact):
        return (2, 3) if fact in SIZE else range(10)
    kinds = list(dict.fromkeys(fact.trait.of.values()))
    if fact.measure is only:
        return kinds
    turns = [place.turn for place in fact.covers if place.turn >= 0]
    sizes = range(len(turns) - turns.count(2), len(turns) + 1)
    # Six kinds, in order, are enough to make every pattern.
    lots = (lot for size in sizes for lot in combinations_with_replacement(kinds[:6], size))
    return {fact.measure(list(lot)) for lot in lots}
