"""Multiplier cards: some cards are struck from a separate deck, and each gets a multiplier.

All cards are as likely to be struck, so a coup matters only through its `copies`: how many times
each distinct card shows among those that multiply the line. Two identical cards are (2,).
"""

from collections import defaultdict
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from itertools import combinations_with_replacement
from math import comb, prod
from typing import Any

from ..errors import BaccaratError, located, quoted
from ..game.cards import DECK
from ..quantities import Number, parse_count, parse_number, plain

MAX_MULTIPLIERS = 10

Weighted = tuple[tuple[Any, Fraction], ...]
"""Numbers in order, each with its weight."""


@dataclass(frozen=True, init=False)
class Multipliers:
    """How many `cards` are struck, and how many `times` each multiplies a win.

    Either is one number, or numbers with their relative weights, like {2: 60, 3: 28, 5: 10}.
    """

    cards: Weighted
    times: Weighted

    def __init__(
        self, *, cards: Number | Mapping[Any, Number], times: Number | Mapping[Any, Number]
    ) -> None:
        with located("cards"):
            vars(self).update(cards=_weighted(cards, parse_count))
        with located("times"):
            vars(self).update(times=_weighted(times, parse_number))
        if self.cards[-1][0] > len(DECK):
            raise BaccaratError("cards are struck from one deck; give a number from 0 to 52")
        if self.times[0][0] < 1 or len(self.times) > MAX_MULTIPLIERS:
            raise BaccaratError(f"times must hold 1 to {MAX_MULTIPLIERS} multipliers, from 1 up")

    def __str__(self) -> str:
        return f"cards struck {_spelled(self.cards)}, times {_spelled(self.times)}"


def _weighted(given: object, parse: Callable[[Any], object]) -> Weighted:
    found: dict[Any, Fraction] = {}
    for key, weight in given.items() if isinstance(given, Mapping) else [(given, 1)]:
        if isinstance(key, list | tuple) or isinstance(weight, Mapping):
            raise BaccaratError('write one number, or weights like { 2 = 60, "2.5" = 40 }')
        if (number := parse(key)) in found:
            raise BaccaratError(f"{quoted(key)} is given twice; keep one")
        found[number] = parse_number(weight)
    if not any(found.values()) or min(found.values()) < 0:
        raise BaccaratError("no weight may be negative, and one must be above 0; check them")
    return tuple(sorted(found.items()))


def _spelled(weighted: Weighted) -> str:
    numbers = "/".join(plain(Fraction(number)) for number, _ in weighted)
    weights = ":".join(plain(weight) for _, weight in weighted)
    return f"{numbers} weighted {weights}" if len(weighted) > 1 else numbers


def products(multipliers: Multipliers, cards: int) -> list[Fraction]:
    """All that so many cards could multiply a win by, in order."""
    factors = [Fraction(1), *(times for times, _ in multipliers.times)]
    return sorted({Fraction(prod(each)) for each in combinations_with_replacement(factors, cards)})


@lru_cache(maxsize=256)
def product_chances(multipliers: Multipliers, copies: tuple[int, ...]) -> dict[Fraction, Fraction]:
    """The chance of each product of multipliers, for cards with these copies."""
    # Each distinct card is struck or is not. By how many are, and the product: its chance then.
    choices = {(0, Fraction(1)): Fraction(1)}
    for shown in copies:
        after = defaultdict(Fraction, choices)
        for times, share in _shares(multipliers.times):
            for (struck, product), chance in choices.items():
                after[struck + 1, product * times**shown] += chance * share
        choices = after
    # The chance that some chosen ones are struck, and that the other struck cards do not show.
    just_those = [
        sum(
            share * comb(len(DECK) - len(copies), cards - struck) / comb(len(DECK), cards)
            for cards, share in _shares(multipliers.cards)
            if cards >= struck
        )
        for struck in range(len(copies) + 1)
    ]
    found: dict[Fraction, Fraction] = defaultdict(Fraction)
    for (struck, product), chance in choices.items():
        found[product] += chance * just_those[struck]
    return {product: chance for product, chance in found.items() if chance}


def _shares(weighted: Weighted) -> Weighted:
    total = sum(weight for _, weight in weighted)
    return tuple((number, weight / total) for number, weight in weighted)
