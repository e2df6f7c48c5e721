"""This module finds the range of a bet's actual return over many coups at the same stake."""

from collections import Counter
from collections.abc import Callable, Iterable
from fractions import Fraction
from typing import NamedTuple

from ..bets.bet import Bet
from ..game.rules import Rules
from ..game.shoe import Shoe
from ..progress import silent
from .flat import Lattice
from .methods import work_out_fixed
from .plan import Outcome, StakedCoup, common_measure, outcomes_of

QUICK_POINTS = 2**21


class ReturnRange(NamedTuple):
    """The return, as a share of the stakes, is below `low` as seldom as it is above `high`."""

    confidence: Fraction
    low: Fraction
    high: Fraction
    within: Fraction
    """Each end may be out by this much, if rare prizes had to be rounded."""


def return_ranges(
    bet: Bet, shoe: Shoe, rules: Rules, coups: int, confidences: Iterable[Fraction]
) -> list[ReturnRange]:
    """Return the range of the bet's return at each confidence.

    A jackpot such as 8,316.80 makes too many results to list, so it is rounded. What that takes
    off adds up to an amount in a known window, but for a chance of 2e-13, which gives `within`.
    """
    stake = 1 / (1 + bet.fee)
    coup = StakedCoup((stake,), outcomes_of((bet,), shoe, rules), stake * bet.fee)
    rounded = _rounding(coup, coups)
    least, most = Lattice.of([(_paying(coup, lambda gain: gain - rounded(gain)), coups)]).range()
    results = work_out_fixed([(_paying(coup, rounded), coups)], silent).results

    def returned(level: Fraction) -> Fraction:
        return 1 + (results.quantile(level) + (least + most) / 2) / coups

    within = (most - least) / 2 / coups
    return [
        ReturnRange(each, returned((1 - each) / 2), returned((1 + each) / 2), within)
        for each in confidences
    ]


def _paying(coup: StakedCoup, change: Callable[[Fraction], Fraction]) -> StakedCoup:
    outcomes = Counter[Outcome]()
    for gain, weight in coup.ways.items():
        outcomes[change(gain),] += weight
    return StakedCoup((Fraction(1),), outcomes)


def _rounding(coup: StakedCoup, coups: int) -> Callable[[Fraction], Fraction]:
    """Return a function that rounds gains to a coarser grain, but not the likeliest ones."""
    lattice = Lattice.of([(coup, coups)])
    least, most = lattice.range()
    finest = (most - least) / QUICK_POINTS
    if lattice.grain >= finest:
        return Fraction
    likeliest, *others = sorted(coup.ways, key=coup.ways.__getitem__, reverse=True)
    common = Fraction(0)
    for gain in others:
        if (finer := common_measure([common, gain - likeliest])) >= finest:
            common = finer
    grain = common / (common // finest) if common else finest
    return lambda gain: likeliest + grain * round((gain - likeliest) / grain)
