"""Where money enters: a bet's payouts, put on the weights of its lines."""

from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from math import sqrt
from operator import mul
from typing import Any, NamedTuple

from .. import surd
from ..output.model import AS_USUAL, Asked, Document, Table
from ..output.result import Result
from ..quantities import rounded
from .bet import Bet, is_progressive, is_taxed, payouts, whole_gains
from .tables import BET, FIGURES, PAYOUTS, bet_name, parse_fields


class Payouts(NamedTuple):
    """A bet with its gains over one denominator, worked out once for any number of shoes."""

    bet: Bet
    gains: tuple[int, ...]
    scale: int

    @classmethod
    def of(cls, bet: Bet) -> "Payouts":
        return cls(bet, *whole_gains(bet))


class Odds(Result):
    """The mathematics of a stake of 1 on one bet. Every figure but `sd` is an exact fraction."""

    __slots__ = ("_payouts", "_ways")
    _heeds = ("fields",)

    def __init__(self, payouts: Payouts, ways: Sequence[int]) -> None:
        self._payouts, self._ways = payouts, ways

    def _lines(self) -> Iterator[tuple[int, int]]:
        return zip(self._payouts.gains, self._ways, strict=True)

    @property
    def bet(self) -> Bet:
        return self._payouts.bet

    @property
    def win(self) -> Fraction:
        """The chance of a gain: the hit frequency."""
        return Fraction(sum(ways for gain, ways in self._lines() if gain > 0), sum(self._ways))

    @property
    def push(self) -> Fraction:
        return Fraction(sum(ways for gain, ways in self._lines() if gain == 0), sum(self._ways))

    @property
    def lose(self) -> Fraction:
        return Fraction(sum(ways for gain, ways in self._lines() if gain < 0), sum(self._ways))

    @property
    def ev(self) -> Fraction:
        """The expected gain. It is positive when the bet favours the bettor."""
        return Fraction(*ev_ratio(self))

    @property
    def rtp(self) -> Fraction:
        """The return to player: what comes back of a stake of 1, on average."""
        return 1 + self.ev

    @property
    def house_edge(self) -> Fraction:
        return -self.ev

    @property
    def house_edge_resolved(self) -> Fraction | None:
        """The edge with pushes left out, or None if every coup pushes."""
        resolved = 1 - self.push
        return -self.ev / resolved if resolved else None

    @property
    def variance(self) -> Fraction:
        squares = sum(gain * gain * ways for gain, ways in self._lines())
        return Fraction(squares, sum(self._ways) * self._payouts.scale**2) - self.ev**2

    @property
    def sd(self) -> float:
        """The standard deviation."""
        return sqrt(self.variance)

    @property
    def fair_pays(self) -> Fraction | None:
        """The one payout, to 1 and free of commission, that on every win would leave no edge."""
        won = sum(ways for gain, ways in self._lines() if gain > 0)
        lost = -sum(gain * ways for gain, ways in self._lines() if gain < 0)
        return Fraction(lost, won * self._payouts.scale) if won else None

    @property
    def fair_commission(self) -> Fraction | None:
        """The break-even commission, for a bet that pays one."""
        lines = zip(self.bet.lines, self._ways, strict=False)
        taxed = Fraction(sum(line.pays * ways for line, ways in lines if is_taxed(line)))
        # Each point of commission takes its share of the taxed wins from the expected value.
        return self.bet.commission + self.ev * sum(self._ways) / taxed if taxed else None

    @property
    def meter_return(self) -> Fraction | None:
        """For a progressive, what each stake on the meter adds to the return to player."""
        if not is_progressive(self.bet):
            return None
        lines = zip(self.bet.lines, self._ways, strict=False)
        return Fraction(sum(line.meter_share * ways for line, ways in lines), sum(self._ways))

    @property
    def fixed_return(self) -> Fraction:
        """The return to player without any prizes from a meter."""
        return self.rtp - (self.meter_return or 0) * (self.bet.meter or 0)

    @property
    def fair_meter(self) -> Fraction | None:
        """The break-even meter, for a progressive that this shoe can pay and that needs one."""
        step, shortfall = self.meter_return, 1 - self.fixed_return
        return shortfall / step if step and shortfall >= 0 else None

    def document(self, asked: Asked = AS_USUAL) -> Document:
        """One bet alone, which does not know its shoe."""
        table = odds_table([self], asked.fields)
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
    """The expected gain as a numerator and a denominator, which are not yet in lowest terms."""
    payouts, ways = odds._payouts, odds._ways
    return sum(map(mul, payouts.gains, ways)), sum(ways) * payouts.scale


def figures(found: Odds, names: Iterable[str] = FIGURES) -> list[Any]:
    # The root is kept exact, so that any number of digits comes out right.
    return [surd.sqrt(found.variance) if name == "sd" else getattr(found, name) for name in names]


def odds_table(found: Iterable[Odds], fields: Sequence[str] | None) -> Table:
    rows = [[each.bet.name, *figures(each), payouts(each.bet)] for each in found]
    table = Table("odds", [BET, *FIGURES.values(), PAYOUTS], rows)
    if fields is not None:
        return table.view("bet", "ev", *parse_fields(fields))
    # The return to player stands last, so that every earlier field keeps its place.
    return table.view("bet", *(name for name in FIGURES if name != "rtp"), "payouts", "rtp")


def favourable(found: Iterable[Odds]) -> list[str]:
    edges = [f"{each.bet.name} by {rounded(100 * each.ev, 4)}%" for each in found if each.ev > 0]
    return [f"Favours the bettor: {', '.join(edges)}."] if edges else []
