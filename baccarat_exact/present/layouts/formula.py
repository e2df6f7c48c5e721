"""Expected values in closed form."""

from collections.abc import Mapping
from fractions import Fraction

from ...analysis.formula import Formula
from ...bets.bet import Bet
from ...game.rules import Rules
from ..writers.model import Column, Document, Kind, Table
from .odds import BET, assumptions


def formula_document(found: Mapping[Bet, Formula], rules: Rules, symbol: str | None) -> Document:
    import sympy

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
        for bet, each in found.items()
    ]
    table = Table("formula", columns, rows)
    meaning = {"commission": "c is the commission", "pays": "x is the payout, to 1"}
    return Document(
        "Expected value in closed form",
        "d full decks",
        assumptions(rules, list(found)) | ({"symbol": meaning[symbol]} if symbol else {}),
        [table],
        [table.view("bet", "ev_exact"), table.view("bet", "limit", "limit_exact")],
    )
