"""The range of a bet's actual return over many flat coups, from the session's distribution."""

from collections.abc import Callable, Iterable
from fractions import Fraction
from typing import NamedTuple

from ..bets.bet import Bet
from ..game.rules import Rules
from ..game.shoe import Shoe
from ..progress import silent
from .flat import Lattice
from .ladders import SYSTEMS
from .methods import work_out
from .plan import Plan, StakedCoup, common_measure

QUICK_POINTS = 2**21


class ReturnRange(NamedTuple):
    """Shares of the amount staked. The return lies outside equally seldom on either side."""

    confidence: Fraction
    low: Fraction
    high: Fraction
    within: Fraction
    """How far each end may be out, where rare prizes had to be rounded. Otherwise 0."""


def return_ranges(
    bet: Bet, shoe: Shoe, rules: Rules, coups: int, confidences: Iterable[Fraction]
) -> list[ReturnRange]:
    """A jackpot such as 8,316.80 makes too many results to list, so it is rounded for the count.

    What the rounding took off adds up to an amount in a known window, but for a chance of 2e-13.
    So each percentile lies that far from the one found.
    """
    coup = StakedCoup.of({bet: 1 / (1 + bet.fee)}, shoe, rules)
    rounded = _rounding(coup, coups)
    least, most = Lattice.of([(coup.paying(lambda gain: gain - rounded(gain)), coups)]).range()
    results = work_out(Plan(coup.paying(rounded), SYSTEMS["flat"], coups), None, silent).results

    def returned(level: Fraction) -> Fraction:
        return 1 + (results.quantile(level) + (least + most) / 2) / coups

    within = (most - least) / 2 / coups
    return [
        ReturnRange(each, returned((1 - each) / 2), returned((1 + each) / 2), within)
        for each in confidences
    ]


def _rounding(coup: StakedCoup, coups: int) -> Callable[[Fraction], Fraction]:
    """To a grain that is quick, and that leaves the likeliest gains as they are."""
    lattice = Lattice.of([(coup, coups)])
    least, most = lattice.range()
    finest = (most - least) / QUICK_POINTS
    if lattice.grain >= finest:
        return Fraction
    usual, *others = sorted(coup.ways, key=coup.ways.__getitem__, reverse=True)
    common = Fraction(0)
    for gain in others:
        if (finer := common_measure([common, gain - usual])) >= finest:
            common = finer
    grain = common / (common // finest) if common else finest
    return lambda gain: usual + grain * round((gain - usual) / grain)
