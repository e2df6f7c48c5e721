"""This module computes the chances of the multipliers in games such as Lightning Baccarat.

Before the coup, some cards are drawn at random from a separate deck, and each is given a
multiplier. These are called "struck" cards. A win is multiplied each time a struck card appears in
the part of the coup that the bet specifies, such as Banker's hand.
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
from ..quantities import Number, over_one_denominator, parse_count, parse_number, plain

MAX_MULTIPLIERS = 10

Weighted = tuple[tuple[Any, Fraction], ...]
"""This holds numbers in ascending order, each with its relative weight."""


@dataclass(frozen=True, init=False)
class Multipliers:
    """This describes the random multiplier cards of a game such as Lightning Baccarat.

    `cards` is the number of cards picked before each coup, and `times` is the multiplier given to
    each card. Each argument is either a fixed number, or a dict that maps the possible numbers to
    their relative weights.

    >>> print(Multipliers(cards=5, times={2: 60, 3: 40}))
    cards struck 5, times 2/3 weighted 60:40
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
        return f"cards struck {_formatted(self.cards)}, times {_formatted(self.times)}"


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


def _formatted(weighted: Weighted) -> str:
    numbers = "/".join(plain(Fraction(number)) for number, _ in weighted)
    weights = ":".join(plain(weight) for _, weight in weighted)
    return f"{numbers} weighted {weights}" if len(weighted) > 1 else numbers


@lru_cache(maxsize=16)
def products(multipliers: Multipliers, cards: int) -> list[Fraction]:
    """Return, in ascending order, each overall multiplier that a hand of `cards` cards can get."""
    factors = [1, *_factors(multipliers)]
    found = {prod(each) for each in combinations_with_replacement(factors, cards)}
    return list(map(Fraction, sorted(found)))


@lru_cache(maxsize=256)
def product_chances(multipliers: Multipliers, copies: tuple[int, ...]) -> dict[Fraction, Fraction]:
    """Return the chance of each overall multiplier that a hand can get.

    `copies` counts the copies of each distinct card in the hand. For Kh Kh 5s, it is (1, 2).
    """
    # Every card is as likely to be struck as any other, so only the numbers of copies matter.
    weights = over_one_denominator([weight for _, weight in multipliers.times])[0]
    # Each distinct card is either struck or not. A key says how many are, and gives their product.
    choices: dict[tuple[int, int | Fraction], int] = {(0, 1): 1}
    for shown in copies:
        after = defaultdict(int, choices)
        for times, weight in zip(_factors(multipliers), weights, strict=True):
            for (struck, product), ways in choices.items():
                after[struck + 1, product * times**shown] += ways * weight
        choices = after
    chances = [
        _chance_struck(multipliers, struck, len(copies)) / sum(weights) ** struck
        for struck in range(len(copies) + 1)
    ]
    numerators, denominator = over_one_denominator(chances)
    found: dict[int | Fraction, int] = defaultdict(int)
    for (struck, product), ways in choices.items():
        found[product] += ways * numerators[struck]
    return {Fraction(product): Fraction(n, denominator) for product, n in found.items() if n}


def _chance_struck(multipliers: Multipliers, struck: int, distinct: int) -> Fraction:
    """Return the chance that a particular subset of a hand's cards is picked for multipliers.

    The hand has `distinct` different cards. The subset has `struck` of them, and the hand's other
    cards must not be picked.
    """
    weighted = sum(
        weight * comb(len(DECK) - distinct, cards - struck) / comb(len(DECK), cards)
        for cards, weight in multipliers.cards
        if cards >= struck
    )
    return Fraction(weighted, sum(weight for _, weight in multipliers.cards))


def _factors(multipliers: Multipliers) -> list[int | Fraction]:
    # `int` is far quicker than `Fraction`.
    return [int(times) if times.denominator == 1 else times for times, _ in multipliers.times]
