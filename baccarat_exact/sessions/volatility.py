"""This module finds the range of a bet's actual return over many coups at the same stake."""

from collections import Counter
from collections.abc import Callable, Iterable
from fractions import Fraction
from typing import NamedTuple

from ..bets.bet import Bet
from ..game.rules import Rules
from ..game.shoe import Shoe
from ..progress import silent
from .flat import Product
from .methods import solve_fixed
from .plan import Outcome, StakedCoup, common_unit, outcomes_of

QUICK_POINTS = 2**21


class ReturnRange(NamedTuple):
    """This is a range for a bet's average return per unit staked over many coups.

    The return lies between `low` and `high` with probability `confidence`.
    """

    confidence: Fraction
    low: Fraction
    high: Fraction
    within: Fraction
    """Each end may be out by this much, if rare prizes had to be rounded."""


def return_ranges(
    bet: Bet, shoe: Shoe, rules: Rules, coups: int, confidences: Iterable[Fraction]
) -> list[ReturnRange]:
    """Return ranges for a bet's average return per unit staked over `coups` coups.

    There is one range for each probability in `confidences`, such as 95%.
    """
    stake = 1 / (1 + bet.fee)
    coup = StakedCoup((stake,), outcomes_of((bet,), shoe, rules), stake * bet.fee)
    # A jackpot such as 8,316.80 makes too many totals to list, so it is rounded. Except with a
    # chance of 2e-13, the roundings add up to between `least` and `most`.
    rounded = _rounding(coup, coups)
    least, most = Product.of([(_paying(coup, lambda gain: gain - rounded(gain)), coups)]).range()
    results = solve_fixed([(_paying(coup, rounded), coups)], silent).results

    def returned(level: Fraction) -> Fraction:
        return 1 + (results.quantile(level) + (least + most) / 2) / coups

    within = (most - least) / 2 / coups
    return [
        ReturnRange(each, returned((1 - each) / 2), returned((1 + each) / 2), within)
        for each in confidences
    ]


def _paying(coup: StakedCoup, change: Callable[[Fraction], Fraction]) -> StakedCoup:
    """Return a copy of `coup` in which each possible net gain is replaced by `change(gain)`."""
    outcomes = Counter[Outcome]()
    for gain, weight in coup.ways.items():
        outcomes[change(gain),] += weight
    return StakedCoup((Fraction(1),), outcomes)


def _rounding(coup: StakedCoup, coups: int) -> Callable[[Fraction], Fraction]:
    """Return a function that rounds rare prizes, so that a session has fewer possible totals."""
    polynomial = Product.of([(coup, coups)])
    least, most = polynomial.range()
    finest = (most - least) / QUICK_POINTS
    if polynomial.unit >= finest:
        return Fraction
    likeliest, *others = sorted(coup.ways, key=coup.ways.__getitem__, reverse=True)
    common = Fraction(0)
    for gain in others:
        if (finer := common_unit([common, gain - likeliest])) >= finest:
            common = finer
    unit = common / (common // finest) if common else finest
    return lambda gain: likeliest + unit * round((gain - likeliest) / unit)
