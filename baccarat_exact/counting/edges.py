"""One bet's exact edge on arrays of counts, as perfect play needs it."""

from fractions import Fraction

import numpy as np

from ..bets.bet import Bet, whole_gains
from ..bets.evaluator import evaluator_of
from ..bets.needs import detail_of_bet
from ..bets.odds import Odds, count_ways
from ..bets.polynomials import can_compile
from ..engine.kernel import Array, every_pair, whole_number_type
from ..game.rules import Rules
from ..game.shoe import of_kinds, pool
from .setting import Setting


def lines_on(bet: Bet, rules: Rules, counts: Array) -> Array:
    """By shoe, the deals that meet each line, and last those that meet none."""
    if can_compile(bet, rules):
        return evaluator_of((bet,), rules).on_counts(counts)[0]
    shoes = [of_kinds(detail_of_bet(bet), tuple(row)) for row in counts.tolist()]
    return np.array([count_ways(bet, shoe, rules) for shoe in shoes], object)


def lines_across(bet: Bet, rules: Rules, lows: Array, highs: Array) -> Array:
    """The same for `every_pair` of these halves of shoes."""
    if can_compile(bet, rules):
        return evaluator_of((bet,), rules).across(lows, highs)[0]
    return lines_on(bet, rules, every_pair(lows, highs))


def gained(bet: Bet, ways: Array) -> tuple[Array, int]:
    """Each shoe's gain summed over all its deals, times the scale that keeps it whole."""
    gains, scale = whole_gains(bet)
    number = whole_number_type(max(map(abs, gains)) * int(ways.max(initial=1)) * len(gains))
    return ways.astype(number, copy=False) @ np.array(gains, number), scale


def variance_of(setting: Setting) -> Fraction:
    """Of the bet, before any card is dealt."""
    bet = setting.bet
    counts = np.array([pool(setting.shoe, detail_of_bet(bet))])
    return Odds(bet, lines_on(bet, setting.rules, counts)[0].tolist()).variance
