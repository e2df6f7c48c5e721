"""This module works out a card counter's edge at each count, and his earnings over a shoe."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache
from itertools import accumulate
from math import expm1, log
from operator import truediv

import numpy as np

from ..bets.distribution import distribution
from ..bets.facts import SIZE
from ..bets.terms import term
from ..engine.ways import Array
from ..game.procedure import Procedure
from ..game.rules import Rules, longest_coup, printed_cards
from ..game.shoe import Shoe
from ..output.result import APPROXIMATION, EXACT
from ..quantities import Figure
from .depths import Depths
from .earnings import Earnings, Sums, earnings
from .setting import Setting
from .tags import CARDS_IN_DECK, CountingSystem

HALVINGS = 52
"""Halving the range from 0 to 1 this many times reaches a float's precision."""


@dataclass(frozen=True)
class CountRow:
    """This holds how often one card count occurs, and the bet's expected value at that count.

    `count` is a true or running count, rounded down. `kelly` is the Kelly stake: the fraction of a
    bankroll to bet for the fastest growth. It is 0 if the bettor has no edge.
    """

    count: int
    frequency: Figure
    ev: Figure
    kelly: float


def count_rows(found: Depths, setting: Setting, running: bool) -> tuple[CountRow, ...]:
    """Return the frequency and the bet's expected value at each possible count, lowest first."""
    weights = _coups_at_depths(found, setting)[:, None]
    divisor = CARDS_IN_DECK if running else found.unseen[:, None]
    arises = found.chance * weights > 0
    levels = np.broadcast_to(found.running_counts * CARDS_IN_DECK // divisor, arises.shape)
    counts, places = np.unique(levels[arises], return_inverse=True)

    def summed(figures: Array) -> Array:
        sums = np.zeros(len(counts), figures.dtype)
        np.add.at(sums, places, (figures * weights)[arises])
        return sums

    coups = summed(found.chance)
    evs = summed(found.gain) / coups
    stakes = _kelly({payout: summed(each) / coups for payout, each in found.paying.items()})
    columns = counts, coups / coups.sum(), evs, np.where(evs > 0, stakes, 0.0)
    return tuple(map(CountRow, *(column.tolist() for column in columns)))


def best_trigger(rows: tuple[CountRow, ...]) -> Fraction | None:
    """Return the most profitable count at which a card counter should start betting.

    He bets at that count and all higher counts. Return None if no such threshold is profitable.
    """
    units_from = list(accumulate(row.frequency * row.ev for row in reversed(rows)))
    best = units_from.index(max(units_from))  # The highest of equal triggers bets least.
    return Fraction(rows[-1 - best].count) if units_from[best] > 0 else None


def _kelly(paying: dict[Fraction, Array]) -> Array:
    """Return the Kelly stake at each count, given the chance of each payout at those counts."""
    payouts = np.array([[float(payout)] for payout in paying])
    chances = np.array(list(paying.values()), float)
    stake = np.zeros(chances.shape[1])
    for halving in range(1, HALVINGS + 1):
        more = stake + 0.5**halving
        slope = (chances * payouts / (1 + more * payouts)).sum(axis=0)
        stake = np.where(slope > 0, more, stake)
    return stake


def earnings_by_cut_card(
    found: Depths, setting: Setting, system: CountingSystem, cuts: Iterable[int]
) -> dict[int, Earnings]:
    """Return what a card counter earns for each position of the cut card in `cuts`."""
    betting = system.bets(found.running_counts, found.unseen[:, None])

    def when_betting(figures: Array) -> Array:
        by_depth: Array = figures.sum(axis=1, where=betting, initial=0)
        return by_depth

    bets, units = when_betting(found.chance), when_betting(found.gain)
    number, method = (float, APPROXIMATION) if setting.cards_left is None else (Fraction, EXACT)
    paying = {payout: when_betting(each) for payout, each in found.paying.items()}
    squares = sum(number(payout**2) * each for payout, each in paying.items())
    earned = {}
    for cut in cuts:
        moved = replace(setting, procedure=setting.procedure._replace(cut_card=cut))
        weights = _coups_at_depths(found, moved)
        sums = (number((weights * each).sum()) for each in (1, bets, units, squares))
        met = {float(payout): float((weights * each).sum()) for payout, each in paying.items()}
        earned[cut] = _with_risk(earnings(method, Sums(*sums), moved), met, setting.bankroll)
    return earned


def _with_risk(earned: Earnings, paying: dict[float, float], bankroll: Fraction | None) -> Earnings:
    """Return a copy of `earned` that includes the risk of ruin and the required bankrolls.

    `paying` maps each payout to the expected number of bets per shoe that receive that payout.
    """
    if earned.average_edge is None:
        return earned
    if earned.average_edge <= 0:
        return replace(earned, risk_of_ruin=1.0 if bankroll else None)
    # With the bets taken as independent, the chance of ever losing n stakes is z ** n, where z is
    # the root of E[z ** payout] = 1 below 1.
    z = 0.5**HALVINGS
    for halving in range(1, HALVINGS):
        more = z + 0.5**halving
        if sum(often * expm1(payout * log(more)) for payout, often in paying.items()) > 0:
            z = more
    risk = z ** float(bankroll) if bankroll else None
    return replace(earned, bankroll_5=log(0.05, z), bankroll_1=log(0.01, z), risk_of_ruin=risk)


def _coups_at_depths(found: Depths, setting: Setting) -> Array:
    """Return the expected coups per shoe that start with each number of unseen cards.

    The array has one item for each number in `found.unseen`.
    """
    if setting.cards_left is not None:
        return np.array([Fraction(1)])
    weights: Array = coups_by_depth(setting.shoe, setting.rules, setting.procedure)[found.unseen]
    return weights


@lru_cache(maxsize=32)
def coups_by_depth(
    shoe: Shoe, rules: Rules, procedure: Procedure, divide: Callable[[int, int], Figure] = truediv
) -> Array:
    """Return an array whose item n is the chance that some coup starts with n cards unseen.

    The result is approximate, because the chances that a coup uses 4, 5 or 6 cards are always taken
    from the full shoe. `divide=Fraction` avoids rounding, but is too slow for a real shoe.
    """
    # This is the only approximation in a count's earnings: a coup's length ignores the count.
    size, longest = sum(shoe.values), longest_coup(rules)
    printed = sum(map(len, printed_cards(rules)))
    sizes = distribution(term("+", *SIZE), shoe, rules)
    lengths = {held - printed: divide(ways, sizes.total()) for held, ways in sorted(sizes.items())}

    # A row is the number of cards really left, and a column is the value of the first card shown.
    starts = np.full((size + 1, len(shoe.values)), divide(0, 1))
    shown = 1 if procedure.burn else 0
    for value, count in enumerate(shoe.values):
        starts[size - shown - procedure.face_down(value), value] = divide(count, size)
    for left in range(size, longest - 1, -1):
        for length, share in lengths.items():
            if procedure.goes_on(left, left - length, longest):
                starts[left - length] += starts[left] * share

    weights = np.full(size + 1, divide(0, 1))
    for value in range(len(shoe.values)):
        burnt = procedure.face_down(value)  # These stay among the unseen cards.
        weights[burnt:] += starts[: size + 1 - burnt, value]
    return weights
