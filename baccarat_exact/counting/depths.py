"""This module finds the exact chance of each payout at every running count and depth.

The depth is the number of cards that the counter has not yet seen.
"""

from collections import defaultdict
from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import cache
from math import comb, perm
from typing import Any, NamedTuple

import numpy as np

from ..bets.bet import Bet, gains
from ..bets.polynomials import line_polynomials
from ..engine.multiset import NOTHING, ONE, Multiset, cards_in
from ..engine.polynomial import Polynomial, by_rank, combined, degree_of, padded
from ..engine.pools import is_one_of
from ..engine.ways import Array
from ..game.cards import ANY_TEN, KINDS, Detail
from ..game.rules import Rules, longest_coup
from ..progress import Progress
from ..quantities import over_one_denominator
from .series import Series
from .setting import Setting

CardsByTag = tuple[int, ...]
"""This counts some cards by their tag, the number that each adds to the running count."""


class TaggedShoe:
    """This is a shoe whose cards are grouped by tag, the number that each adds to the count."""

    def __init__(self, detail: Detail, counts: Sequence[int], tags: Sequence[int]) -> None:
        self.size = sum(counts)
        self._held = dict(zip(KINDS[detail], counts, strict=True))
        self._tag = dict(zip(KINDS[detail], tags, strict=True))
        # If the ten-valued cards share a tag, a term need not be split by their ranks.
        tens = [card for card in KINDS[detail] if card.value == 0]
        if len({self._tag[card] for card in tens}) == 1:
            self._tag[ANY_TEN] = self._tag[tens[0]]
            self._held[ANY_TEN] = sum(self._held[card] for card in tens)
        self._needs_and_ways = cache(self._find_needs_and_ways)
        # Small tags come first, to keep the series narrow for as long as possible.
        self.cards_by_tag = dict.fromkeys(sorted(set(tags), key=abs), 0)
        for count, tag in zip(counts, tags, strict=True):
            self.cards_by_tag[tag] += count
        sums = [tag * cards for tag, cards in self.cards_by_tag.items()]
        lowest, highest = sum(min(each, 0) for each in sums), sum(max(each, 0) for each in sums)
        self.running_counts = range(lowest, highest + 1)

    def sum_over_sets(self, polynomial: Polynomial) -> Series:
        """Sum the values of `polynomial` over every subset of the shoe that may remain unseen.

        The polynomial's variables are the numbers of unseen cards of each kind. The sums are
        returned as a series in x and y. The coefficient of x ** n * y ** c is the sum over the
        cases in which n cards have been seen and the running count is c.
        """
        # In this generating function a card with tag t is 1 if unseen and x * y ** t if seen. A
        # term needs the cards that it uses to be unseen, so their factors are left out.
        terms, degree = self._group_terms(polynomial), degree_of(polynomial)
        for tag, cards in self.cards_by_tag.items():
            terms = _times_unused_cards(terms, tag, min(cards, degree))
        if not terms:
            return Series.constant(0)
        series = terms[()]
        for tag, cards in self.cards_by_tag.items():
            series = series.times_binomial(tag, max(cards - degree, 0))
        return series

    def _group_terms(self, polynomial: Polynomial) -> dict[CardsByTag, Series]:
        ways: dict[CardsByTag, int] = defaultdict(int)
        named = polynomial if ANY_TEN in self._tag else by_rank(polynomial)
        for cards, coefficient in named.items():
            needs, draws = self._needs_and_ways(cards)
            ways[needs] += coefficient * draws
        return {needs: Series.constant(each) for needs, each in ways.items() if each}

    def _find_needs_and_ways(self, cards: Multiset) -> tuple[CardsByTag, int]:
        if cards == NOTHING:
            return (0,) * len(self.cards_by_tag), 1
        *earlier, card = cards_in(cards)
        needs, ways = self._needs_and_ways(cards - ONE[card])
        at = list(self.cards_by_tag).index(self._tag[card])
        left = self._held[card] - sum(is_one_of(each, card) for each in earlier)
        return (*needs[:at], needs[at] + 1, *needs[at + 1 :]), ways * left


def _times_unused_cards(
    terms: dict[CardsByTag, Series], tag: int, cards: int
) -> dict[CardsByTag, Series]:
    """Multiply each series in `terms` by (1 + x * y ** tag) ** (cards - key[0]).

    Here `key` is the series' key in `terms`. The returned dict is keyed by key[1:], and products
    that share such a key are added together.
    """
    merged: dict[CardsByTag, Series] = {}
    last_need: dict[CardsByTag, int] = {}
    for needs in sorted(terms):  # This order allows Horner's rule.
        need, others, series = needs[0], needs[1:], terms[needs]
        if others in merged:
            series += merged[others].times_binomial(tag, need - last_need[others])
        merged[others], last_need[others] = series, need
    return {
        others: series.times_binomial(tag, cards - last_need[others])
        for others, series in merged.items()
    }


class Depths(NamedTuple):
    """This holds the exact odds of a bet, by cards unseen (rows) and running count (columns).

    `chance` is the probability of each running count, given the number of unseen cards. `gain` is
    `chance` times the bet's expected value. `paying` maps each payout to `chance` times the
    payout's probability. The arrays hold fractions if only one row was requested, or else floats.
    """

    unseen: Array
    running_counts: Array
    chance: Array
    gain: Array
    paying: dict[Fraction, Array]


def depths(setting: Setting, shoe: TaggedShoe, progress: Progress) -> Depths:
    """Return a bet's odds at each running count, for each number of cards that may be unseen."""
    bet, cards_left, longest = setting.bet, setting.cards_left, longest_coup(setting.rules)
    number: Callable[[Fraction], Any] = float if cards_left is None else Fraction
    unseen = range(shoe.size, longest - 1, -1) if cards_left is None else [cards_left]

    def mean(polynomial: Polynomial, scale: int = 1) -> Array:
        series, drawn = shoe.sum_over_sets(polynomial), degree_of(polynomial)
        out_of = [comb(shoe.size, left) * perm(left, drawn) * scale for left in unseen]
        if cards_left is None:
            return series.divided(out_of, shoe.running_counts)
        sums = series.row(shoe.size - cards_left, shoe.running_counts)
        return np.array([[Fraction(each, out_of[0]) for each in sums]])

    def expected(by_line: Sequence[Fraction | int]) -> Array:
        whole, scale = over_one_denominator([Fraction(each) for each in by_line])
        return mean(_weighted_lines(bet, setting.rules, whole), scale)

    # A push is always listed, so that even a bet that can only lose has two payouts.
    least, *between, most = sorted({*gains(bet), Fraction(0)})
    steps = len(between) + 2
    chance = mean({NOTHING: 1})
    progress(1, steps)
    gain = expected(gains(bet))
    paying: dict[Fraction, Array] = {}
    for payout in between:
        progress(2 + len(paying), steps)
        paying[payout] = expected([1 if each == payout else 0 for each in gains(bet)])

    # The chance and the gain that are left over settle the other two payouts.
    chance_left = chance - sum(paying.values())
    gain_left = gain - sum(number(payout) * each for payout, each in paying.items())
    paying[most] = (gain_left - number(least) * chance_left) / number(most - least)
    paying[least] = chance_left - paying[most]
    return Depths(np.array(unseen), np.array(shoe.running_counts), chance, gain, paying)


def _weighted_lines(bet: Bet, rules: Rules, weights: Sequence[int]) -> Polynomial:
    """Return a polynomial for the weighted sum of the numbers of deals with each outcome of `bet`.

    Its variables are the numbers of cards of each kind in the shoe. `weights` has one weight for
    each line of the bet's paytable, followed by the weight for a loss.
    """
    *paid, lost = weights
    lines = zip((each - lost for each in paid), line_polynomials(bet, rules) or [], strict=True)
    polynomial = combined([(lost, {NOTHING: 1}), *lines])
    return padded(polynomial, degree_of(polynomial))
