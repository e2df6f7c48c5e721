"""What a way of betting earns, however that was found."""

from dataclasses import dataclass, field
from math import sqrt
from typing import NamedTuple

from ..bets.tables import EARNED_BY_COUP, METHOD, assumptions, bet_name
from ..game.procedure import Procedure
from ..output.model import (
    AS_USUAL,
    Asked,
    Block,
    Cells,
    Column,
    Document,
    Kind,
    Table,
    cells_of,
    number,
)
from ..output.result import EXACT, SIMULATION, Result, known
from ..quantities import Figure, plain
from .edges import variance_of
from .setting import Setting

EARNED = [*EARNED_BY_COUP, number("units_per_shoe", "Units\nper shoe", 4)]
SD = Column("sd", "Standard deviation\nof one bet", Kind.DECIMAL, digits=4)
COUPS = Column("coups_per_shoe", "Coups in\na shoe", Kind.DECIMAL, digits=1)
INDEX = Column("index", "Desirability\nindex", Kind.DECIMAL, digits=1)
RISK = [
    Column("bankroll_5", "Bankroll for a 5% risk of ruin", Kind.DECIMAL, digits=0, is_late=True),
    Column("bankroll_1", "Bankroll for a 1% risk of ruin", Kind.DECIMAL, digits=0, is_late=True),
    Column("risk_of_ruin", "Risk of ruin", Kind.DECIMAL, percent=True, is_late=True),
]
RUN = [Column("shoes", "Shoes", Kind.INTEGER), Column("seed", "Seed", Kind.COUNT)]


class Sums(NamedTuple):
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
    bankroll_5: float | None = None
    """For a count with an edge, the stakes to bring for a 5% risk of ruin. It is approximate."""
    bankroll_1: float | None = None
    """The same for 1%."""
    risk_of_ruin: float | None = None
    """The chance of ever losing the `bankroll` that was given."""
    setting: Setting | None = field(default=None, compare=False, repr=False)

    def document(self, asked: Asked = AS_USUAL) -> Document:
        tables = [earnings_table([self], {})]
        if not known(self.setting).is_perfect_play:
            return earnings_document("Counting", self, tables, [earnings_view([self])])
        how = "One unit is bet whenever the exact expected value is positive."
        return earnings_document("Perfect play of", self, tables, [how, earnings_view([self])])


def earnings(method: str, sums: Sums, setting: Setting) -> Earnings:
    coups, bets, units, squares = sums
    edge = units / bets if bets else None
    risk = sqrt(bets / coups * variance_of(setting))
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


def _errors(found: Earnings, columns: list[Column]) -> Cells:
    return {column: (found.standard_errors or {}).get(column.name) for column in columns}


def earnings_table(results: list[Earnings], system: Cells) -> Table:
    """For programs: a row for each result, with the counting system if there is one."""

    def row(found: Earnings) -> Cells:
        cells = cells_of(found, [METHOD, *EARNED, SD])
        for column, error in _errors(found, EARNED).items():
            cells[column._replace(name=f"{column.name}_se", kind=Kind.DECIMAL)] = error
        last = [COUPS, INDEX, *(RISK if system else [])]
        return cells | cells_of(found, RUN) | system | cells_of(found, last)

    return Table.of("earnings", *map(row, results))


def earnings_view(results: list[Earnings]) -> Table:
    risk = [each for each, figure in cells_of(results[0], RISK).items() if figure is not None]
    columns, rows = [METHOD, *EARNED, SD, COUPS, INDEX, *risk], []
    for found in results:
        rows.append(cells_of(found, columns))
        if found.method == SIMULATION:
            rows.append(_errors(found, columns) | {METHOD: "standard error"})
    return Table.of("", *rows, upright=True)


def dealing(
    procedure: Procedure, cards_left: int | None = None, simulated: Earnings | None = None
) -> dict[str, str]:
    if cards_left is not None:
        return {"depth": f"{cards_left} cards unseen"}
    burn = "after the usual burn" if procedure.burn else "with no burn"
    lines = {"dealing": f"{burn}, to a cut card {procedure.cut_card} from the end"}
    if simulated:
        lines["simulation"] = f"{simulated.shoes:,} shoes, seed {simulated.seed}"
    return lines


def earnings_document(
    title: str, found: Earnings, tables: list[Table], view: list[Block]
) -> Document:
    setting = known(found.setting)
    simulated = found if found.method == SIMULATION else None
    facts = assumptions(setting.rules, [setting.bet])
    facts |= dealing(setting.procedure, setting.cards_left, simulated)
    if setting.bankroll:
        facts["bankroll"] = f"{plain(setting.bankroll)} stakes"
    return Document(f"{title} {bet_name(setting.bet)}", setting.shoe, facts, tables, view)
