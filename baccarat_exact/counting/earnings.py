"""What a way of betting earns, however that was found."""

from dataclasses import dataclass, field
from fractions import Fraction
from math import sqrt
from typing import NamedTuple

import numpy as np

from ..bets.bet import Bet
from ..bets.needs import detail_of_bet
from ..bets.odds import Odds
from ..game.procedure import Procedure
from ..game.rules import Rules
from ..game.shoe import Shoe, pool
from ..output.model import AS_USUAL, Asked, Document
from ..output.result import EXACT, Result
from ..quantities import Figure
from .edges import lines_on


@dataclass(frozen=True)
class Setting:
    """The bet and the game that a result is for."""

    bet: Bet
    shoe: Shoe
    rules: Rules
    procedure: Procedure = field(default_factory=Procedure)
    cards_left: int | None = None
    """The one depth that is meant, in which case the procedure plays no part."""
    is_perfect_play: bool = False

    @property
    def variance(self) -> Fraction:
        """Of the bet, before any card is dealt."""
        counts = np.array([pool(self.shoe, detail_of_bet(self.bet))])
        return Odds(self.bet, lines_on(self.bet, self.rules, counts)[0].tolist()).variance


class Totals(NamedTuple):
    """What is expected of one coup at a single depth, or else of one shoe."""

    coups: Figure
    bets: Figure
    units: Figure
    squares: Figure
    """The sum of the squares of the gains."""


@dataclass(frozen=True, kw_only=True, repr=False)
class Earnings(Result):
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
    coups_per_shoe: Figure | None = None
    index: float | None = None
    """Eliot Jacobson's desirability index, which sets the win against the risk."""
    setting: Setting | None = field(default=None, compare=False, repr=False)

    def document(self, asked: Asked = AS_USUAL) -> Document:
        from .tables import earnings_document

        return earnings_document(self)


def earnings(method: str, totals: Totals, setting: Setting) -> Earnings:
    coups, bets, units, squares = totals
    edge = units / bets if bets else None
    risk = sqrt(bets / coups * setting.variance)
    return Earnings(
        method=method,
        bet_frequency=bets / coups,
        average_edge=edge,
        units_per_100=100 * units / coups,
        units_per_shoe=None if method == EXACT else units,
        sd=None if edge is None else sqrt(max(squares / bets - edge * edge, 0)),
        coups_per_shoe=None if method == EXACT else coups,
        index=1000 * (units / coups) / risk if risk else None,
        setting=setting,
    )
