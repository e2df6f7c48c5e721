"""Expected values in closed form."""

from collections.abc import Sequence
from fractions import Fraction

from ..bets.tables import BET, assumptions, the_same
from ..output.model import Column, Document, Kind, Table
from ..output.result import known
from .formula import Formula

MEANINGS = {"commission": "c is the commission", "pays": "x is the payout, to 1"}


def formula_document(found: Formula) -> Document:
    return formulas_document([found])


def formulas_document(found: Sequence[Formula]) -> Document:
    import sympy

    bets = [known(each.bet) for each in found]
    facts = the_same(
        assumptions(each.rules, bets) | ({"symbol": MEANINGS[each.symbol]} if each.symbol else {})
        for each in found
    )
    columns = [
        BET,
        Column("ev_exact", "Expected value", Kind.FORMULA),
        Column("ev_latex", "In LaTeX", Kind.FORMULA),
        Column("limit", "Infinite shoe", Kind.DECIMAL),
        Column("limit_exact", "Infinite shoe,\nexactly", Kind.FORMULA),
    ]
    rows = [
        [
            bet.name,
            each.ev,
            sympy.latex(each.ev),
            Fraction(str(each.limit)) if each.limit.is_number else None,
            each.limit,
        ]
        for bet, each in zip(bets, found, strict=True)
    ]
    table = Table("formula", columns, rows)
    return Document(
        "Expected value in closed form",
        "d full decks",
        facts,
        [table],
        [table.view("bet", "ev_exact"), table.view("bet", "limit", "limit_exact")],
    )
