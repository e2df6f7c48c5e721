"""What a way of betting earns, however that was found."""

from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from math import sqrt

Figure = Fraction | float

EXACT, APPROXIMATION, SIMULATION = "exact", "approximation", "simulation"


@dataclass(frozen=True, kw_only=True)
class Earnings:
    """For stakes of 1 unit. The figures are fractions if `method` is "exact", else floats."""

    method: str
    """One of "exact", "approximation" and "simulation"."""
    bet_frequency: Figure
    average_edge: Figure | None
    """The bettor's edge on the bets that he makes; None if he makes none."""
    units_per_100: Figure
    """Per 100 coups dealt, whether or not he bets on them."""
    units_per_shoe: Figure | None
    sd: float | None
    """The standard deviation of one bet that is made."""
    shoes: int | None = None
    seed: int | None = None
    standard_errors: dict[str, float] | None = None
    """For a simulation, by the name of the figure."""


def earnings(method: str, expected: Iterable[Figure]) -> Earnings:
    """From the expected coups, bets, gains and squared gains: of one coup if exact, else a shoe."""
    coups, bets, units, squares = expected
    edge = units / bets if bets else None
    return Earnings(
        method=method,
        bet_frequency=bets / coups,
        average_edge=edge,
        units_per_100=100 * units / coups,
        units_per_shoe=None if method == EXACT else units,
        sd=None if edge is None else sqrt(max(squares / bets - edge * edge, 0)),
    )
