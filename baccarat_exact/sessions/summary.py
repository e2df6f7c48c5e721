"""A session's figures and its distribution, and their tables."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from math import floor, log10
from typing import Any

from ..bets.tables import METHOD_AND_BOUND, PROBABILITY, assumptions
from ..errors import BaccaratError, quoted
from ..output.model import (
    AS_USUAL,
    Asked,
    Block,
    Column,
    Document,
    Kind,
    Style,
    Table,
    cells_of,
    number,
)
from ..output.result import Result
from ..quantities import Figure, Number, parse_number, percent_text
from ..surd import Surd
from .amounts import amount_text
from .figures import FIGURES, Figures, SimulatedSessions, figure_cells
from .histogram import RESULT, chance_text, histogram, power_of_ten
from .results import Results
from .terms import SessionTerms

PERCENTILES = (1, 5, 10, 25, 50, 75, 90, 95, 99)
PERCENTILE = Column("percentile", "Percentile", Kind.INTEGER)
INDEPENDENT = "each is dealt afresh from this shoe, so they are independent"


@dataclass(frozen=True, kw_only=True, repr=False, eq=False)
class Session(Figures, Result):
    """A gambler's session, in which each coup is dealt afresh, so that coups are independent."""

    terms: SessionTerms
    error_bound: float
    """No chance is further from the truth than this. It is 0 if the method is exact."""
    less_than: tuple[str, ...]
    """The chances too small for the bound. Each is given as the bound, which it is less than."""
    stop_loss: Fraction | None
    """With `best_quit`, the bankroll to bring."""
    stop_win: Fraction | None
    """With `best_quit`, the goal to leave at."""
    simulated: SimulatedSessions | None
    results: Results
    """The distribution as it is held. Its form may change."""

    @cached_property
    def distribution(self) -> dict[Fraction, Figure]:
        """The chance of each result, from the lowest up. See `pooled` for the first."""
        return dict(self.results)

    @property
    def pooled(self) -> Fraction | None:
        """A result that stands for itself and all below, where those are too many to list."""
        return self.results.result(0) if self.results.is_pooled else None

    def percentile(self, percent: Number) -> Fraction | Any:
        """The least result that he ends at or under in at least `percent` sessions in 100.

        It is None if it lies among the `pooled` results. If the method is bounded, it is the true
        percentile of a level within `error_bound` of this one.
        """
        level = parse_number(percent) / (1 if "%" in str(percent) else 100)
        if not self.error_bound < level < 1 - self.error_bound:
            raise BaccaratError(
                f"there is no percentile {quoted(percent)} to give; use one between 0 and 100"
            )
        found = self.results.quantile(level)
        return None if found == self.pooled else found

    _heeds = ("show",)
    _on_request = ("distribution",)

    def document(self, asked: Asked = AS_USUAL) -> Document:
        """The distribution can be very long, so it is there only if it is to be shown."""
        method = [self.method, self.error_bound]
        rows: list[list[Any]] = [[each, self.percentile(each), *method] for each in PERCENTILES]
        tables = [
            _summary(self),
            Table("percentiles", [PERCENTILE, RESULT, *METHOD_AND_BOUND], rows),
        ]
        view: list[Block]
        if asked.show == "distribution":
            for_programs, for_readers = _distribution(self, asked.style)
            tables, view = [*tables, for_programs], [for_readers]
        elif asked.show == "percentiles":
            rows = [[f"{each}%", _percentile_text(self, each)] for each in PERCENTILES]
            view = [Table("", [PERCENTILE._replace(name=""), RESULT], rows)]
        else:
            bars = histogram(self.results, self.error_bound)
            view = [_overview(self, asked.style), bars, _verdict(self)]
        return Document(_title(self), self.terms.shoe, _assumptions(self), tables, view)


def _title(found: Session) -> str:
    coups = found.terms.coups
    if coups is None:
        return "A session played until he stops"
    at_most = "at most " if _has_stops(found) else ""
    return f"A session of {at_most}{coups:,} coup{'' if coups == 1 else 's'}"


def _assumptions(found: Session) -> dict[str, str]:
    terms = found.terms
    stakes = [f"{amount_text(stake)} on {bet.name}" for bet, stake in terms.stakes.items()]
    limits = {"bankroll": terms.bankroll, "goal": terms.goal, "table maximum": terms.table_max}
    paid = {"of a final loss": terms.rebate, "of every stake lost": terms.rolling}
    together = ", on all the stakes together, by the coup's net result" if stakes[1:] else ""
    method, chip = found.method, amount_text(terms.chip or 0)
    if found.error_bound:
        method += f"; every chance is within {power_of_ten(found.error_bound)} of the truth"
    if found.results.is_blurred:
        method += f", with results gathered in steps of {amount_text(found.results.grain)}"
    lines = assumptions(terms.rules, list(terms.stakes)) | {
        "stakes": ("from a ledger, in all " if terms.is_ledger else "") + "; ".join(stakes),
        "chips": f"each win is rounded down to a multiple of {chip}" if terms.chip else "",
        "system": "" if terms.system == "flat" else f"{terms.system}{together}",
        "limits": "; ".join(f"{name} {amount_text(at)}" for name, at in limits.items() if at),
        "paid_back": "; ".join(f"{percent_text(rate)} {of}" for of, rate in paid.items() if rate),
        "coups": INDEPENDENT,
        "method": method,
    }
    if dealt := found.simulated:
        lines["simulation"] = f"{dealt.sessions:,} sessions from real shoes, seed {dealt.seed}"
    return {name: text for name, text in lines.items() if text}


def _summary(found: Session) -> Table:
    method, bound = METHOD_AND_BOUND
    stops = cells_of(found, [number("stop_loss", ""), number("stop_win", "")])
    about = {
        method: found.method,
        bound: found.error_bound,
        Column("less_than", ""): " ".join(found.less_than),
    }
    rows = [figure_cells(found) | stops | about]
    if dealt := found.simulated:
        errors = {
            Column(f"{name}_se", "", Kind.DECIMAL): each
            for name, each in dealt.standard_errors.items()
        }
        run = [method, Column("sessions", "", Kind.INTEGER), Column("seed", "", Kind.COUNT)]
        rows.append(figure_cells(dealt) | stops | errors | cells_of(dealt, run))
    return Table.of("session", *rows)


def _distribution(found: Session, style: Style) -> tuple[Table, Table]:
    """For programs and for readers."""
    pooled, bound = found.pooled, found.error_bound
    columns = [RESULT, PROBABILITY, Column("or_less", "", Kind.FLAG), *METHOD_AND_BOUND]
    rows = ([at, chance, at == pooled, found.method, bound] for at, chance in found.results)
    texts = (
        [
            amount_text(at) + (" or less" if at == pooled else ""),
            chance if style.exact else chance_text(chance, bound, style.digits),
        ]
        for at, chance in found.results
    )
    return Table("distribution", columns, rows), Table("", columns[:2], texts)


def _has_stops(found: Session) -> bool:
    return any((found.terms.bankroll, found.terms.goal, found.stop_win))


def _shown(found: Session) -> dict[Column, str]:
    """The figures that say something about this session, and their headings."""
    terms = found.terms
    wanted = {
        "variance": False,
        "ruin": terms.bankroll or found.stop_loss,
        "goal": terms.goal or found.stop_win,
        "at_least_observed": terms.observed is not None,
        "coups": _has_stops(found),
        "rebate": terms.rebate,
        "rolling": terms.rolling,
        "net": terms.rebate or terms.rolling,
    }
    headings = {"at_least_observed": f"Chance of {amount_text(terms.observed or 0)} or more"}
    if wanted["net"]:
        headings["net"] = "Expected result after paying back"
        headings["house_edge"] = "House edge after paying back"
    if found.stop_loss:
        headings["ruin"] = "Chance of leaving at the loss"
        headings["goal"] = "Chance of leaving at the profit"
    chosen = [column for column in FIGURES if wanted.get(column.name, True)]
    return {each: headings.get(each.name, each.heading) for each in chosen}


def _overview(found: Session, style: Style) -> Table:
    # Enough decimals for the expected loss on the stakes to show.
    stake = sum(found.terms.stakes.values())
    usual = 2 if stake >= 10 else 4 - floor(log10(stake))

    def text(column: Column, value: Any, bound: float = 0) -> str | None:
        if value is None:
            return None
        if column.name == "house_edge":
            return amount_text(100 * value, 4 if style.digits is None else style.digits) + "%"
        if column.percent:
            return chance_text(value, bound, style.digits)
        if isinstance(value, float) and abs(value) > 1e15:  # Its last digits would mean nothing.
            return f"{value:.6e}"
        digits = 2 if column.name == "coups" else usual
        digits = digits if style.digits is None else style.digits
        return amount_text(value.near(digits + 30) if isinstance(value, Surd) else value, digits)

    columns = [Column("", "Figure"), number("", found.method.title())]
    figures, rows = figure_cells(found), []
    if dealt := found.simulated:
        columns += [number("", "Simulated"), number("", "Standard\nerror")]
    for column, heading in _shown(found).items():
        value = 0.0 if column.name in found.less_than else figures[column]
        row: list[Any] = [heading, text(column, value, found.error_bound)]
        if dealt:
            row.append(text(column, figure_cells(dealt)[column]))
            row.append(text(column, dealt.standard_errors.get(column.name)))
        if style.exact:
            row.append(value if isinstance(value, Fraction) else None)
        rows.append(row)
    if style.exact:
        columns.append(Column("", "Exactly", Kind.FRACTION))
    if len(columns) > 2:
        return Table("", columns, rows)
    return Table("", [number("", name) for name, _ in rows], [[row[1] for row in rows]], "", True)


def _percentile_text(found: Session, level: int) -> str:
    result = found.percentile(level)
    return f"{amount_text(found.pooled or 0)} or less" if result is None else amount_text(result)


def _verdict(found: Session) -> str:
    low, middle, high = (_percentile_text(found, level) for level in (5, 50, 95))
    said = [f"The median is {middle}, and at least 9 sessions in 10 end from {low} to {high}."]
    if found.terms.system != "flat" and not found.terms.chip:
        said.append("A system changes how much is wagered, never the edge.")
    if found.ruin and found.terms.system != "flat" and not found.stop_loss:
        said.append(
            "Ruin means that he cannot cover the system's next wager, so he may stop with money "
            "left, or even ahead."
        )
    if (chance := found.at_least_observed) and 1e-15 < chance < 0.1:
        about = "less than" if "at_least_observed" in found.less_than else "about"
        sessions = float(f"{float(1 / chance):.2g}")
        observed = amount_text(found.terms.observed or 0)
        said.append(f"He ends with {observed} or more in {about} 1 session in {sessions:,.0f}.")
    if found.stop_loss and found.stop_win:
        said.append(
            f"He does best to risk {amount_text(found.stop_loss)}, and to leave when that cannot "
            f"cover a wager or he has won {amount_text(found.stop_win)}."
        )
        if found.net < 0:
            said.append("Even so he can expect to lose, and does better not to play.")
    return " ".join(said)
