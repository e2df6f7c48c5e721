"""This module computes a bet's chances and house edge from counts of its outcomes."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from math import gcd, sqrt
from operator import mul
from typing import Any

from .. import surd
from ..output.model import DEFAULT_LAYOUT, Document, Layout, Table
from ..output.result import Result
from ..quantities import rounded
from .bet import Bet, awards, commission_base, payouts
from .tables import BET, FIGURES, PAYOUTS, bet_name, extra_fields


class Odds(Result):
    """This holds the chances, house edge and related figures for a stake of 1 on one bet.

    Every figure except `sd` is an exact fraction. If the bet has a fee, amounts are per unit of
    total outlay, which is the stake plus the fee.
    """

    __slots__ = ("_bet", "_gains", "_push", "_scale", "_ways")
    takes_fields = True

    def __init__(self, bet: Bet, ways: Sequence[int]) -> None:
        self._bet, self._ways = bet, ways
        self._gains, self._push, self._scale = bet._whole_gains

    def _mean(self, figures: Iterable[Fraction | int]) -> Fraction:
        """Return the expected value of `figures`, which has a number for each bet outcome."""
        return Fraction(sum(map(mul, figures, self._ways)), sum(self._ways))

    @property
    def bet(self) -> Bet:
        return self._bet

    @property
    def win(self) -> Fraction:
        """This is the chance of a gain, also called the hit frequency."""
        return self._mean(each > self._push for each in self._gains)

    @property
    def push(self) -> Fraction:
        return self._mean(each == self._push for each in self._gains)

    @property
    def lose(self) -> Fraction:
        return self._mean(each < self._push for each in self._gains)

    @property
    def ev(self) -> Fraction:
        """This is the expected gain, which is positive when the bet favours the bettor."""
        return Fraction(*ev_ratio(self))

    @property
    def rtp(self) -> Fraction:
        """This is the return to player: what comes back from a stake of 1, on average."""
        return 1 + self.ev

    @property
    def house_edge(self) -> Fraction:
        return -self.ev

    @property
    def house_edge_resolved(self) -> Fraction | None:
        """This is the edge with pushes left out, or None if every coup pushes."""
        resolved = 1 - self.push
        return -self.ev / resolved if resolved else None

    @property
    def variance(self) -> Fraction:
        return self._mean(each * each for each in self._gains) / self._scale**2 - self.ev**2

    @property
    def sd(self) -> float:
        """This is the standard deviation of the gain."""
        return sqrt(self.variance)

    @property
    def fair_pays(self) -> Fraction | None:
        """This is the payout, as N to 1, at which the house edge would be zero.

        It assumes that every win pays the same N, with no commission. It is None if the bet cannot
        win.
        """
        pairs = zip(awards(self.bet), self._gains, strict=True)
        won = self._mean(award.times if each > self._push else 0 for award, each in pairs)
        lost = self._mean(max(self._push - each, 0) for each in self._gains) / self._scale
        return (lost * (1 + self.bet.fee) + self.bet.fee) / won if won else None

    @property
    def fair_commission(self) -> Fraction | None:
        """This is the commission rate at which the house edge would be zero.

        It is None if no win is charged commission.
        """
        base = self._mean(map(commission_base, awards(self.bet))) / (1 + self.bet.fee)
        # Each point of commission takes its share of that amount from the expected value.
        return self.bet.commission + self.ev / base if base else None

    @property
    def meter_return(self) -> Fraction | None:
        """This is the increase in return to player when the jackpot grows by one stake.

        It is None if the bet has no jackpot.
        """
        shares = [award.line.meter_share for award in awards(self.bet)]
        return self._mean(shares) / (1 + self.bet.fee) if any(shares) else None

    @property
    def fixed_return(self) -> Fraction:
        """This is the return to player without any prizes from a progressive jackpot."""
        return self.rtp - (self.meter_return or 0) * (self.bet.meter or 0)

    @property
    def fair_meter(self) -> Fraction | None:
        """This is the jackpot, as a multiple of the stake, at which the bet breaks even.

        It is None if no jackpot makes the house edge zero.
        """
        step, shortfall = self.meter_return, 1 - self.fixed_return
        return shortfall / step if step and shortfall >= 0 else None

    def document(self, layout: Layout = DEFAULT_LAYOUT) -> Document:
        """Return this bet's odds as a one-table document, for printing or export."""
        table = odds_table([self], layout.fields)
        view = [table._replace(upright=True)]
        return Document(f"Odds of {bet_name(self.bet)}", "", {}, [table], view, shoe_column=False)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Odds) or self.bet != other.bet:
            return False
        mine, theirs = sum(self._ways), sum(other._ways)
        return all(a * theirs == b * mine for a, b in zip(self._ways, other._ways, strict=True))

    def __hash__(self) -> int:
        return hash((self.bet, self.ev))

    def __repr__(self) -> str:
        return f"<Odds of {self.bet.name}: win {float(self.win):.4%}, ev {float(self.ev):+.4%}>"

    __str__ = __repr__  # It often stands in a sentence or a cell.


def ev_ratio(odds: Odds) -> tuple[int, int]:
    """Return the expected gain as a numerator and a denominator, not in lowest terms."""
    return sum(map(mul, odds._gains, odds._ways)), sum(odds._ways) * odds._scale


def ev_cell(odds: Odds) -> tuple[int, int]:
    """Return the expected gain as a numerator and a denominator in lowest terms."""
    top, bottom = ev_ratio(odds)
    common = gcd(top, bottom)
    return top // common, bottom // common


def figures(found: Odds, names: Iterable[str] = FIGURES) -> list[Any]:
    """Return the attributes of `found` that have these names, such as `win` and `ev`."""
    # The root is kept exact, so that any number of digits comes out right.
    return [surd.sqrt(found.variance) if name == "sd" else getattr(found, name) for name in names]


def odds_table(found: Iterable[Odds], fields: Sequence[str] | None) -> Table:
    """Return a table of odds with a row for each bet.

    If `fields` is given, the table shows only the bet's name, `ev` and the columns in `fields`.
    """
    rows = [[each.bet.name, *figures(each), payouts(each.bet)] for each in found]
    table = Table("odds", [BET, *FIGURES.values(), PAYOUTS], rows)
    return table if fields is None else table.view("bet", "ev", *extra_fields(fields))


def fee_remarks(bets: Iterable[Bet]) -> list[str]:
    """Return a list with one footnote on how fees are counted, or [] if no bet has a fee."""
    remark = (
        "With a fee, the returns and the spread are for each unit paid: stake and fee together."
    )
    return [remark] if any(bet.fee for bet in bets) else []


def favourable(found: Iterable[Odds]) -> list[str]:
    """Return a list with one sentence naming the bets that favour the bettor, or [] if none do."""
    edges = [f"{each.bet.name} by {rounded(100 * each.ev, 4)}%" for each in found if each.ev > 0]
    return [f"Favours the bettor: {', '.join(edges)}."] if edges else []
