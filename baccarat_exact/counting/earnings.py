"""This module holds the figures for what a card counter or a perfect player earns."""

from dataclasses import dataclass, field
from math import sqrt
from typing import NamedTuple

from ..bets.tables import EARNED_BY_COUP, METHOD, assumptions, bet_name
from ..game.procedure import Procedure
from ..output.model import (
    DEFAULT_LAYOUT,
    Cells,
    Column,
    Document,
    Kind,
    Layout,
    Table,
    cells_of,
    number,
)
from ..output.result import SIMULATION, Result
from ..quantities import Figure, plain
from .setting import Setting

EARNED = [*EARNED_BY_COUP, number("units_per_shoe", "Units\nper shoe", 4)]
SD = Column("sd", "Standard deviation\nof one bet", Kind.DECIMAL, digits=4)
COUPS = Column("coups_per_shoe", "Coups in\na shoe", Kind.DECIMAL, digits=1)
INDEX = Column("index", "Desirability\nindex", Kind.DECIMAL, digits=1)
RISK = [
    Column("bankroll_5", "Bankroll for a 5% risk of ruin", Kind.DECIMAL, digits=0),
    Column("bankroll_1", "Bankroll for a 1% risk of ruin", Kind.DECIMAL, digits=0),
    Column("risk_of_ruin", "Risk of ruin", Kind.DECIMAL, percent=True),
]
SAMPLE = [Column("shoes", "Shoes", Kind.INTEGER), Column("seed", "Seed", Kind.COUNT)]


class Sums(NamedTuple):
    """This holds a bettor's expected number of coups and bets, and his gains and squared gains.

    The totals are for one shoe, or for one coup if the analysis covers a single coup.
    """

    coups: Figure
    bets: Figure
    gains: Figure
    squared_gains: Figure


@dataclass(frozen=True, kw_only=True, repr=False)
class Earnings(Result):
    """These are the earnings of a bettor who stakes 1 unit whenever he bets.

    `method` is "exact", "approximation" or "simulation". Only exact figures are fractions.
    `average_edge` and `sd` are per bet made, and are None if he never bets. `units_per_100` is his
    gain per 100 coups dealt. `index` is Eliot Jacobson's desirability index.

    A simulation also sets `shoes`, `seed` and `standard_errors`, a dict keyed by field name. For a
    profitable counting system, `bankroll_5` and `bankroll_1` are the bankrolls, in units, that have
    a 5% and a 1% risk of ruin. `risk_of_ruin` is the chance of ever losing the bankroll that the
    caller specified.
    """

    method: str
    bet_frequency: Figure
    average_edge: Figure | None
    units_per_100: Figure
    units_per_shoe: Figure | None
    sd: float | None
    shoes: int | None = None
    seed: int | None = None
    standard_errors: dict[str, float] | None = None
    coups_per_shoe: Figure | None = None
    index: float | None = None
    bankroll_5: float | None = None
    bankroll_1: float | None = None
    risk_of_ruin: float | None = None
    is_perfect_play: bool = field(default=False, compare=False)
    setting: Setting = field(compare=False)

    def error_of(self, name: str) -> float | None:
        """Return the standard error of the named figure, or None if it was not simulated."""
        return (self.standard_errors or {}).get(name)

    def document(self, layout: Layout = DEFAULT_LAYOUT) -> Document:
        bet, table, view = self.setting.bet, earnings_table([self], {}), earnings_view([self])
        title, how = f"Counting {bet_name(bet)}", []
        if self.is_perfect_play:
            title = f"Perfect play of {bet_name(bet)}"
            how = ["One unit is bet whenever the exact expected value is positive."]
        facts = assumptions(self.setting.rules, [bet]) | dealing(self.setting, self)
        return Document(title, self.setting.shoe, facts, [table], [*how, view])


def earnings(method: str, sums: Sums, setting: Setting, is_perfect_play: bool = False) -> Earnings:
    """Return a bettor's frequency of betting, edge and winnings, given his expected totals."""
    coups, bets, gains, squared_gains = sums
    edge = gains / bets if bets else None
    risk = sqrt(bets / coups * setting.variance)
    return Earnings(
        method=method,
        bet_frequency=bets / coups,
        average_edge=edge,
        units_per_100=100 * gains / coups,
        units_per_shoe=None if setting.cards_left else gains,
        sd=None if edge is None else sqrt(max(squared_gains / bets - edge * edge, 0)),
        coups_per_shoe=None if setting.cards_left else coups,
        index=1000 * (gains / coups) / risk if risk else None,
        is_perfect_play=is_perfect_play,
        setting=setting,
    )


def earnings_table(results: list[Earnings], system: Cells) -> Table:
    """Return a table for CSV and JSON, with one row for each of the `results`.

    `system` holds cells that describe the counting system, which are added to every row.
    """

    def row(found: Earnings) -> Cells:
        cells = cells_of(found, [METHOD, *EARNED, SD])
        for column in EARNED:
            cells[Column(f"{column.name}_se", "", Kind.DECIMAL)] = found.error_of(column.name)
        last = [COUPS, INDEX, *(RISK if system else [])]
        return cells | cells_of(found, SAMPLE) | system | cells_of(found, last)

    return Table.of("earnings", *map(row, results))


def earnings_view(results: list[Earnings]) -> Table:
    """Return a table of earnings for people to read, with standard errors for any simulation."""
    risk = [each for each, figure in cells_of(results[0], RISK).items() if figure is not None]
    columns, rows = [METHOD, *EARNED, SD, COUPS, INDEX, *risk], []
    for found in results:
        rows.append(cells_of(found, columns))
        if found.method == SIMULATION:
            errors = {column: found.error_of(column.name) for column in columns}
            rows.append(errors | {METHOD: "standard error"})
    return Table.of("", *rows, upright=True)


def dealing(setting: Setting, found: Earnings | None = None) -> dict[str, str]:
    """Return labelled lines for a result's heading that describe how the shoe is dealt.

    The bankroll and the simulation's size and seed are included where they apply.
    """
    lines = {"dealing": procedure_text(setting.procedure)}
    if setting.cards_left:
        lines = {"depth": f"{setting.cards_left} cards unseen"}
    if found and found.method == SIMULATION:
        lines["simulation"] = f"{found.shoes:,} shoes, seed {found.seed}"
    if setting.bankroll:
        lines["bankroll"] = f"{plain(setting.bankroll)} stakes"
    return lines


def procedure_text(procedure: Procedure) -> str:
    burn = "after the usual burn" if procedure.burn else "with no burn"
    return f"{burn}, to a cut card {procedure.cut_card} from the end"
