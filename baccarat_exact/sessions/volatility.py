"""The range of a bet's actual return over many flat coups, from the session's distribution."""

from collections import Counter
from collections.abc import Callable, Iterable
from fractions import Fraction
from typing import NamedTuple

from ..bets.bet import Bet
from ..game.rules import Rules
from ..game.shoe import Shoe
from ..progress import silent
from .flat import Polynomial
from .ladders import SYSTEMS
from .methods import work_out
from .plan import Coup, Plan, common_measure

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
    coup = Coup.of({bet: Fraction(1)}, shoe, rules)
    rounded = _rounding(coup, coups)
    least, most = Polynomial.of(_flat(coup, lambda gain: gain - rounded(gain), coups)).range(coups)
    results = work_out(_flat(coup, rounded, coups), None, silent).results

    def returned(level: Fraction) -> Fraction:
        return 1 + (results.quantile(level) + (least + most) / 2) / coups

    within = (most - least) / 2 / coups
    return [
        ReturnRange(each, returned((1 - each) / 2), returned((1 + each) / 2), within)
        for each in confidences
    ]


def _flat(coup: Coup, change: Callable[[Fraction], Fraction], coups: int) -> Plan:
    ways = Counter[Fraction]()
    for gain, weight in coup.ways.items():
        ways[change(gain)] += weight
    return Plan(coup._replace(ways=dict(ways)), SYSTEMS["flat"], coups, None, None, None)


def _rounding(coup: Coup, coups: int) -> Callable[[Fraction], Fraction]:
    """To a grain that is quick, and that leaves the likeliest gains as they are."""
    polynomial = Polynomial.of(_flat(coup, Fraction, coups))
    least, most = polynomial.range(coups)
    finest = (most - least) / QUICK_POINTS
    if polynomial.grain >= finest:
        return Fraction
    usual, *others = sorted(coup.ways, key=coup.ways.__getitem__, reverse=True)
    common = Fraction(0)
    for gain in others:
        if (finer := common_measure([common, gain - usual])) >= finest:
            common = finer
    grain = common / (common // finest) if common else finest
    return lambda gain: usual + grain * round((gain - usual) / grain)
