"""This module defines `Session`, the result of `session`, and lays it out in tables."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from math import ceil, floor, log10, sqrt
from typing import Any

from ..bets.tables import METHOD_AND_BOUND, PROBABILITY, assumptions
from ..errors import BaccaratError, one_of, quoted
from ..output import model
from ..output.model import (
    DEFAULT_LAYOUT,
    Column,
    Document,
    Kind,
    Layout,
    Style,
    Table,
    cells_of,
    number,
)
from ..output.result import BOUNDED, EXACT, Result
from ..quantities import Figure, Number, amount_text, parse_number, percent_text
from ..surd import Surd
from ..surd import sqrt as exact_root
from .histogram import RESULT, chance_text, histogram, power_of_ten
from .methods import paid_back
from .options import ROLLING_BASES, SessionOptions
from .results import Profits, Solution

LEAST_BOUND = 1e-12
PERCENTILES = (1, 5, 10, 25, 50, 75, 90, 95, 99)
PERCENTILE = Column("percentile", "Percentile", Kind.INTEGER)
SD = Column("sd", "Standard deviation", Kind.DECIMAL)
FIGURES = [
    number("ev", "Expected result"),
    number("variance", "Variance"),
    SD,
    model.percent("ahead", "Chance of ending ahead"),
    model.percent("level", "Chance of ending level"),
    model.percent("behind", "Chance of ending behind"),
    model.percent("ruin", "Chance of ruin"),
    model.percent("goal", "Chance of reaching the goal"),
    model.percent("at_least_observed", "Chance of at least the observed result"),
    number("coups", "Expected coups"),
    number("wagered", "Expected amount wagered"),
    number("rebate", "Expected rebate"),
    number("rolling", "Expected rolling commission"),
    number("net", "Expected result with that paid"),
    model.percent("house_edge", "House edge"),
]


@dataclass(frozen=True, kw_only=True, repr=False, eq=False)
class Figures:
    """These are the statistics of a session, as fractions where exact and otherwise as floats.

    `ev` is the expected profit. `ahead`, `level` and `behind` are the chances of a positive, zero
    and negative profit. `ruin`, `goal` and `at_least_observed` are the chances of being ruined, of
    reaching the goal, and of winning at least the observed profit. All those figures exclude the
    rebate and rolling commission. `coups`, `wagered`, `rebate` and `rolling` are expected totals.
    `method` is "exact", "bounded" or "simulation".
    """

    method: str
    ev: Figure
    variance: Figure
    ahead: Figure
    level: Figure
    behind: Figure
    ruin: Figure
    goal: Figure
    at_least_observed: Figure | None = None
    coups: Figure
    wagered: Figure
    rebate: Figure
    rolling: Figure

    @property
    def sd(self) -> float:
        return sqrt(self.variance)

    @property
    def net(self) -> Figure:
        """Return the expected profit, including the loss rebate and the rolling commission."""
        return self.ev + self.rebate + self.rolling

    @property
    def house_edge(self) -> Figure | None:
        """Return the expected loss per unit wagered, after the rebate and rolling commission."""
        return -self.net / self.wagered if self.wagered else None

    def __repr__(self) -> str:
        # The fractions are not shown, as they may have more digits than Python will print.
        figures = f"ev {float(self.ev):+.6g}, sd {self.sd:.6g}, ahead {float(self.ahead):.4%}"
        return f"<{type(self).__name__}, {self.method}: {figures}>"


@dataclass(frozen=True, kw_only=True, repr=False, eq=False)
class SimulatedSessions(Figures):
    """This holds the averages over many simulated sessions, and the standard error of each."""

    sessions: int
    seed: int
    standard_errors: dict[str, float]


@dataclass(frozen=True, kw_only=True, repr=False, eq=False)
class Session(Figures, Result):
    """This is what `session` returns: the chances of a gambler's profit, and its statistics."""

    options: SessionOptions
    error_bound: float
    """No chance is further from the truth than this. It is 0 if the method is exact."""
    less_than: tuple[str, ...]
    """This names the chances, like "ruin", that are below `error_bound` and are reported as it."""
    results: Profits
    """This holds the distribution for the tables. Programs should use `distribution`."""
    stop_loss: Fraction | None = None
    """With `best_quit`, this is the bankroll to bring, and `stop_win` is the goal to leave at."""
    stop_win: Fraction | None = None
    simulated: SimulatedSessions | None = None

    @cached_property
    def distribution(self) -> dict[Fraction, Figure]:
        """Return a mapping from each final profit to its chance.

        If `pooled` is not None, the lowest profit's chance includes the chances of all larger
        losses.
        """
        return dict(self.results)

    @property
    def pooled(self) -> Fraction | None:
        """Return the lowest listed profit if all larger losses were merged into it, or else None.

        Losses are merged in this way only when there are too many to list individually.
        """
        return self.results.result(0) if self.results.is_pooled else None

    def percentile(self, percent: Number) -> Fraction | Any:
        """Return a percentile of the final profit, such as the median for a `percent` of 50.

        Return None if the percentile is at or below `self.pooled`, where losses are not listed
        individually. For an approximate distribution, the value returned is the true percentile at
        a probability that differs from `percent` / 100 by at most `error_bound`.

        >>> from baccarat_exact import session
        >>> float(session({"banker": 25}).percentile(50))
        -21.25
        """
        level = parse_number(percent) / (1 if "%" in str(percent) else 100)
        if not self.error_bound < level < 1 - self.error_bound:
            raise BaccaratError(
                f"there is no percentile {quoted(percent)} to give; use one between 0 and 100"
            )
        found = self.results.quantile(level)
        return None if found == self.pooled else found

    def document(self, layout: Layout = DEFAULT_LAYOUT) -> Document:
        """Return the tables to print, or the full distribution if `layout.show` requests it."""
        method = [self.method, self.error_bound]
        rows: list[list[Any]] = [[each, self.percentile(each), *method] for each in PERCENTILES]
        percentiles = Table("percentiles", [PERCENTILE, RESULT, *METHOD_AND_BOUND], rows)
        tables = [_summary(self), percentiles]
        title, coups = "A session played until he stops", self.options.coups
        if coups:
            at_most = "at most " if _has_stops(self) else ""
            title = f"A session of {at_most}{coups:,} coup{'' if coups == 1 else 's'}"
        document = Document(title, self.options.shoe, _assumptions(self), tables)
        if layout.show == "distribution":
            for_programs, for_readers = _distribution(self, layout.style)
            return document._replace(tables=[for_programs], view=[for_readers])
        if layout.show == "percentiles":
            rows = [[f"{each}%", _percentile_text(self, each)] for each in PERCENTILES]
            view = Table("", [PERCENTILE._replace(name=""), RESULT], rows)
            return document.only(layout.show, [view])
        if layout.show:
            one_of(layout.show, ("session", "percentiles", "distribution"), "table for `show`")
            tables.pop()
        bars = histogram(self.results, self.error_bound)
        return document._replace(view=[_overview(self, layout.style), bars, _comments(self)])


def summarise(options: SessionOptions, solution: Solution) -> Session:
    """Build the `Session` that users see from the computed distribution of final profits."""
    results, goal, never = solution.results, options.goal, Fraction(0)
    behind, not_ahead = results.count_below(never), results.count_up_to(never)
    chances: dict[str, Any] = {
        "ahead": results.chance(not_ahead),
        "level": results.chance(behind, not_ahead),
        "behind": results.chance(0, behind),
        "ruin": never if options.bankroll is None else solution.ruin,
        "goal": never if goal is None else results.chance(results.count_below(goal)),
    }
    if options.observed is not None:
        chances["at_least_observed"] = results.chance(results.count_below(options.observed))
    # The error is doubled, so that a chance found to be under half the bound is truly under it.
    bound = max(float(f"1e{ceil(log10(2 * solution.error))}"), LEAST_BOUND) if solution.error else 0
    floats = {name: chance for name, chance in chances.items() if isinstance(chance, float)}
    less_than = tuple(name for name, chance in floats.items() if chance < bound - solution.error)
    chances |= {name: bound if name in less_than else min(floats[name], 1.0) for name in floats}
    rebate, rolling = paid_back(options, solution)
    return Session(
        method=BOUNDED if bound else EXACT,
        ev=solution.ev,
        variance=solution.variance,
        coups=solution.total(lambda coup: 1),
        wagered=solution.total(lambda coup: coup.wager),
        rebate=rebate,
        rolling=rolling,
        options=options,
        error_bound=bound,
        less_than=less_than,
        results=results,
        **chances,
    )


def _figure_cells(found: Figures) -> model.Cells:
    # The root is kept exact, so that any number of digits comes out right.
    root = exact_root(found.variance) if isinstance(found.variance, Fraction) else found.sd
    return cells_of(found, FIGURES) | {SD: root}


def _assumptions(found: Session) -> dict[str, str]:
    options = found.options
    stakes = [f"{amount_text(stake)} on {bet.name}" for bet, stake in options.stakes.items()]
    limits = {
        "bankroll": options.bankroll,
        "goal": options.goal,
        "table maximum": options.table_max,
    }
    paid = {
        "of a final loss": options.rebate,
        f"of {ROLLING_BASES[options.rolling_on]}": options.rolling,
    }
    together = ", on all the stakes together, by the coup's net result" if stakes[1:] else ""
    method, chip = found.method, amount_text(options.chip or 0)
    if found.error_bound:
        method += f"; every chance is within {power_of_ten(found.error_bound)} of the truth"
    if found.results.is_smoothed:
        method += f", with results gathered in steps of {amount_text(found.results.unit)}"
    lines = assumptions(options.rules, list(options.stakes)) | {
        "stakes": ("from a ledger, in all " if options.is_ledger else "") + "; ".join(stakes),
        "chips": f"each win is rounded down to a multiple of {chip}" if options.chip else "",
        "system": "" if options.system == "flat" else f"{options.system}{together}",
        "limits": "; ".join(f"{name} {amount_text(at)}" for name, at in limits.items() if at),
        "paid_back": "; ".join(f"{percent_text(rate)} {of}" for of, rate in paid.items() if rate),
        "coups": "each is dealt afresh from this shoe, so they are independent",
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
    rows = [_figure_cells(found) | stops | about]
    if dealt := found.simulated:
        errors = {
            Column(f"{name}_se", "", Kind.DECIMAL): each
            for name, each in dealt.standard_errors.items()
        }
        run = [method, Column("sessions", "", Kind.INTEGER), Column("seed", "", Kind.COUNT)]
        rows.append(_figure_cells(dealt) | stops | errors | cells_of(dealt, run))
    return Table.of("session", *rows)


def _distribution(found: Session, style: Style) -> tuple[Table, Table]:
    """Return two tables of each final profit's chance: one for CSV or JSON, and one to print."""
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
    return any((found.options.bankroll, found.options.goal, found.stop_win))


def _shown_figures(found: Session) -> dict[Column, str]:
    """Return the columns to print for a session, each mapped to its heading.

    Irrelevant statistics are omitted, such as the chance of ruin when there is no bankroll.
    """
    options = found.options
    wanted = {
        "variance": False,
        "ruin": options.bankroll or found.stop_loss,
        "goal": options.goal or found.stop_win,
        "at_least_observed": options.observed is not None,
        "coups": _has_stops(found),
        "rebate": options.rebate,
        "rolling": options.rolling,
        "net": options.rebate or options.rolling,
    }
    headings = {"at_least_observed": f"Chance of {amount_text(options.observed or 0)} or more"}
    if wanted["net"]:
        headings["net"] = "Expected result after paying back"
        headings["house_edge"] = "House edge after paying back"
    if found.stop_loss:
        headings["ruin"] = "Chance of leaving at the loss"
        headings["goal"] = "Chance of leaving at the profit"
    chosen = [column for column in FIGURES if wanted.get(column.name, True)]
    return {each: headings.get(each.name, each.heading) for each in chosen}


def _overview(found: Session, style: Style) -> Table:
    # There are enough decimals for the expected loss on the stakes to show.
    stake = sum(found.options.stakes.values())
    money_digits = 2 if stake >= 10 else 4 - floor(log10(stake))

    def text(column: Column, value: Any, bound: float = 0) -> str | None:
        if value is None:
            return None
        if column.name == "house_edge":
            return amount_text(100 * value, 4 if style.digits is None else style.digits) + "%"
        if column.percent:
            return chance_text(value, bound, style.digits)
        if isinstance(value, float) and abs(value) > 1e15:  # Its last digits would mean nothing.
            return f"{value:.6e}"
        digits = 2 if column.name == "coups" else money_digits
        digits = digits if style.digits is None else style.digits
        return amount_text(value.near(digits + 30) if isinstance(value, Surd) else value, digits)

    columns = [Column("", "Figure"), number("", found.method.title())]
    figures, rows = _figure_cells(found), []
    if dealt := found.simulated:
        columns += [number("", "Simulated"), number("", "Standard\nerror")]
        simulated = _figure_cells(dealt)
    for column, heading in _shown_figures(found).items():
        value = 0.0 if column.name in found.less_than else figures[column]
        row: list[Any] = [heading, text(column, value, found.error_bound)]
        if dealt:
            row.append(text(column, simulated[column]))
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


def _comments(found: Session) -> str:
    low, middle, high = (_percentile_text(found, level) for level in (5, 50, 95))
    said = [f"The median is {middle}, and at least 9 sessions in 10 end from {low} to {high}."]
    if found.options.system != "flat" and not found.options.chip:
        said.append("A system changes how much is wagered, never the edge.")
    if found.ruin and found.options.system != "flat" and not found.stop_loss:
        said.append(
            "Ruin means that he cannot cover the system's next wager, so he may stop with money "
            "left, or even ahead."
        )
    if (chance := found.at_least_observed) and 1e-15 < chance < 0.1:
        about = "less than" if "at_least_observed" in found.less_than else "about"
        sessions = float(f"{float(1 / chance):.2g}")
        observed = amount_text(found.options.observed or 0)
        said.append(f"He ends with {observed} or more in {about} 1 session in {sessions:,.0f}.")
    if found.stop_loss and found.stop_win:
        said.append(
            f"He does best to risk {amount_text(found.stop_loss)}, and to leave when that cannot "
            f"cover a wager or he has won {amount_text(found.stop_win)}."
        )
        if found.net < 0:
            said.append("Even so he can expect to lose, and does better not to play.")
    return " ".join(said)
