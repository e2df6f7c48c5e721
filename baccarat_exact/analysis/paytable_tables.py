"""A bet's return table."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from typing import Any

from ..bets.bet import is_progressive, written_payout
from ..bets.odds import Odds
from ..bets.tables import (
    COMBINATIONS,
    FIGURES,
    HIT_FREQUENCY,
    ONE_IN,
    PROBABILITY,
    assumptions,
    bet_name,
    favourable,
    figures,
    one_in,
)
from ..output.model import Block, Column, Document, Table, number, percent
from ..quantities import payout_text
from .odds import Paytable, PaytableRow

LINES = [
    Column("event", "Event"),
    number("pays", "Pays"),
    COMBINATIONS,
    PROBABILITY,
    ONE_IN,
    number("return", "Return"),
]
SUMMARY = ["ev", "house_edge", "house_edge_resolved", "sd", "rtp", "variance"]


def paytable_document(rows: Paytable) -> Document:
    """Unless it `has_edge`, the bet's meter only stands in, and what depends on it is blank."""
    found, has_edge = rows.odds, rows.has_edge
    bet = found.bet if has_edge else replace(found.bet, meter=None)
    lines = Table("lines", LINES, _lines(rows))
    returns = returns_view(rows, found, has_edge)
    narrow = returns.view(*(each.name for each in returns.columns if each is not ONE_IN))
    summary = _summary(found, has_edge)
    view: list[Block] = [narrow, summary_view(found, has_edge)]
    view += favourable([found]) if has_edge else ["The house edge depends on the meter."]
    facts = assumptions(rows.rules, [bet], rows.shown)
    return Document(f"Return table for {bet_name(bet)}", rows.shoe, facts, [lines, summary], view)


def returns_view(rows: Sequence[PaytableRow], found: Odds, has_edge: bool = True) -> Table:
    """The lines for readers: each payout in words, and a total."""
    words = [
        written_payout(line) if line.meter_share else payout_text(row.pays, line.for_one)
        for line, row in zip(found.bet.lines, rows, strict=False)
    ]
    worded = zip(_lines(rows), [*words, "lose"], strict=True)
    deals = None if rows[0].combinations is None else sum(row.combinations or 0 for row in rows)
    total = ["Total", None, deals, Fraction(1), None, found.ev if has_edge else None]
    table = Table(
        "returns", LINES, [*([event, pays, *rest] for (event, _, *rest), pays in worded), total]
    )
    counted = ["combinations"] if deals else []
    return table.view("event", "pays", *counted, "probability", "return", "one_in")


def summary_view(found: Odds, has_edge: bool = True) -> Table:
    """The summary for readers, who get the meter's return for a step of a useful size."""
    summary = _summary(found, has_edge)
    if not found.meter_return:
        return summary
    step = 10 ** (len(str(int(found.fair_meter or 1))) - 1)
    columns, (row,) = list(summary.columns), map(list, summary.rows)
    place = [column.name for column in columns].index("meter_return")
    columns[place] = percent("", f"Return for each\n{step:,} on the meter")
    row[place] *= step
    return summary._replace(columns=columns, rows=[row])


def _lines(rows: Sequence[PaytableRow]) -> list[list[Any]]:
    return [
        [
            row.event,
            row.pays,
            row.combinations,
            row.probability,
            one_in(row.probability),
            row.expected_return,
        ]
        for row in rows
    ]


def _summary(found: Odds, has_edge: bool) -> Table:
    columns = [HIT_FREQUENCY, ONE_IN, *(FIGURES[name] for name in SUMMARY)]
    money = figures(found, SUMMARY) if has_edge else [None] * len(SUMMARY)
    row = [found.win, one_in(found.win), *money]
    if is_progressive(found.bet):
        columns += [
            percent("fixed_return", "Return of the fixed prizes,\nstakes included"),
            percent("meter_return", "Return for each\nstake on the meter"),
            number("fair_meter", "Break-even\nmeter", 2),
        ]
        row += [found.fixed_return, found.meter_return, found.fair_meter]
    return Table("summary", columns, [row], upright=True)
