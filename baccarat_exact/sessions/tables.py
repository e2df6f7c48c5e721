"""A gambler's session."""

from collections.abc import Sequence
from typing import Any

from ..bets.tables import METHOD_AND_BOUND, PROBABILITY, assumptions
from ..output.model import Block, Column, Document, Kind, Style, Table, number
from ..quantities import percent_text
from .amounts import amount_text
from .session import Session
from .view import (
    FIGURES,
    RESULT,
    chance_text,
    figure,
    has_stops,
    histogram,
    overview,
    percentile_text,
    power_of_ten,
    readable_distribution,
    verdict,
)

PERCENTILES = (1, 5, 10, 25, 50, 75, 90, 95, 99)
INDEPENDENT = "each is dealt afresh from this shoe, so they are independent"


def session_document(
    found: Session, show: str | None = None, style: Style | None = None
) -> Document:
    """The distribution can be very long, so it is there only if it is to be shown."""
    style = style or Style()
    tables = [_summary(found), _percentiles(found)]
    view: list[Block] = [overview(found, style), histogram(found), verdict(found)]
    if show == "distribution":
        tables.append(_distribution(found))
        view = [readable_distribution(found, style)]
    elif show == "percentiles":
        rows = [[f"{each}%", percentile_text(found, each)] for each in PERCENTILES]
        view = [Table("", [Column("", "Percentile", Kind.INTEGER), RESULT], rows)]
    return Document(_title(found), found.terms.shoe, _assumptions(found), tables, view)


def systems_document(sessions: Sequence[Session]) -> Document:
    """Sessions that differ only in their system, side by side and without their long fractions."""
    names = ["ahead", "goal", "ruin", "coups", "wagered", "ev", "sd", "house_edge"]
    known = {each.name: each._replace(kind=Kind.DECIMAL, digits=2) for each in FIGURES}
    rows: list[list[Any]] = [
        [str(each.terms.system), *(getattr(each, name) for name in names)] for each in sessions
    ]
    table = Table("systems", [Column("system", "System"), *(known[name] for name in names)], rows)
    chances = [
        [name, *(chance_text(each, digits=2) for each in row[:3]), *row[3:]] for name, *row in rows
    ]
    first, view = sessions[0], table._replace(rows=chances)
    assumed = _assumptions(first) | {"system": ""}
    return Document(_title(first), first.terms.shoe, assumed, [table], [view])


def _title(found: Session) -> str:
    coups = found.terms.coups
    if coups is None:
        return "A session played until he stops"
    at_most = "at most " if has_stops(found) else ""
    return f"A session of {at_most}{coups:,} coup{'' if coups == 1 else 's'}"


def _assumptions(found: Session) -> dict[str, str]:
    terms = found.terms
    stakes = [f"{amount_text(stake)} on {bet.name}" for bet, stake in terms.stakes.items()]
    limits = {"bankroll": terms.bankroll, "goal": terms.goal, "table maximum": terms.table_max}
    paid = {"of a final loss": terms.rebate, "of every stake lost": terms.rolling}
    together = ", on all the stakes together, by the coup's net result" if stakes[1:] else ""
    method = found.method
    if found.error_bound:
        method += f"; every chance is within {power_of_ten(found.error_bound)} of the truth"
    lines = assumptions(terms.rules, list(terms.stakes)) | {
        "stakes": "; ".join(stakes),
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
    columns = [*FIGURES, number("stop_loss", ""), number("stop_win", ""), *METHOD_AND_BOUND]
    columns.append(Column("less_than", ""))
    row = [figure(found, column.name) for column in FIGURES]
    row += [found.stop_loss, found.stop_win, found.method, found.error_bound]
    rows = [[*row, " ".join(found.less_than)]]
    if dealt := found.simulated:
        errors = dealt.standard_errors
        columns += [Column(f"{name}_se", "", Kind.DECIMAL) for name in errors]
        columns += [Column("sessions", "", Kind.INTEGER), Column("seed", "", Kind.COUNT)]
        rows[0] += [None] * (len(errors) + 2)
        row = [figure(dealt, column.name) for column in FIGURES]
        row += [found.stop_loss, found.stop_win, dealt.method, None, None]
        rows.append([*row, *errors.values(), dealt.sessions, dealt.seed])
    return Table("session", columns, rows)


def _percentiles(found: Session) -> Table:
    columns = [Column("percentile", "Percentile", Kind.INTEGER), RESULT, *METHOD_AND_BOUND]
    method = [found.method, found.error_bound]
    rows = [[each, found.percentile(each), *method] for each in PERCENTILES]
    return Table("percentiles", columns, rows)


def _distribution(found: Session) -> Table:
    columns = [RESULT, PROBABILITY, Column("or_less", "", Kind.FLAG), *METHOD_AND_BOUND]
    pooled, method = found.pooled, [found.method, found.error_bound]
    rows = ([result, chance, result == pooled, *method] for result, chance in found.results)
    return Table("distribution", columns, rows)
