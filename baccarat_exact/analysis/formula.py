"""A bet's expected value in closed form, in the number of decks."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cache
from operator import mul
from typing import Any

from ..arguments import as_progress, as_text, as_whole
from ..bets.bet import Bet, after_commission, gains, is_taxed, line_index
from ..bets.catalogue import BetLike
from ..bets.tables import BET, assumptions, the_same
from ..errors import BaccaratError, one_of
from ..game.rules import PUNTO_BANCO, Rules, longest_coup
from ..game.shoe import Shoe
from ..inputs import RulesLike, as_bet, as_rules
from ..output.model import AS_USUAL, Asked, Column, Document, Kind, Table
from ..output.result import Result, ResultList, known
from ..progress import Progress, silent
from .compiled import CompiledBets

SYMBOLS = {"commission": "c is the commission", "pays": "x is the payout, to 1"}


@dataclass(frozen=True, kw_only=True, repr=False)
class Formula(Result):
    """SymPy expressions in `d`, the number of decks, and if asked for in `c` or `x`."""

    ev: Any
    limit: Any
    """The expected value on the infinite shoe."""
    bet: Bet | None = field(default=None, compare=False)
    symbol: str | None = field(default=None, compare=False)
    rules: Rules = field(default=PUNTO_BANCO, compare=False)

    def document(self, asked: Asked = AS_USUAL) -> Document:
        return Formulas([self]).document(asked)

    @classmethod
    def _together(cls, results: Sequence["Formula"]) -> "Formulas":
        return Formulas(results)


class Formulas(ResultList[Formula]):
    def document(self, asked: Asked = AS_USUAL) -> Document:
        import sympy

        bets = [known(each.bet) for each in self]
        facts = the_same(
            assumptions(each.rules, bets)
            | ({"symbol": SYMBOLS[each.symbol]} if each.symbol else {})
            for each in self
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
            for bet, each in zip(bets, self, strict=True)
        ]
        table = Table("formula", columns, rows)
        return Document(
            "Expected value in closed form",
            "d full decks",
            facts,
            [table],
            [table.view("bet", "ev_exact"), table.view("bet", "limit", "limit_exact")],
        )


def formula(
    bet: BetLike,
    *,
    symbol: str | None = None,
    line: int | None = None,
    rules: RulesLike = PUNTO_BANCO,
    progress: Progress = silent,
) -> Formula:
    """The expected value as a factored rational function of `d`.

    `symbol="commission"` leaves the commission as `c`. `symbol="pays"` leaves the payout (to 1)
    of one line as `x`.
    """
    import sympy

    symbol, line = as_text("symbol", symbol, None), as_whole("line", line, None)
    rules, progress = as_rules(rules), as_progress(progress)
    bet = as_bet(bet)
    d, c, x = sympy.symbols("d c x")
    weights = [sympy.Rational(gain) for gain in gains(bet)]
    if symbol is not None and one_of(symbol, SYMBOLS, "symbol") == "pays":
        index = line_index(bet, line)
        weights[index] = after_commission(x, bet.commission) if bet.lines[index].commission else x
    elif line is not None:
        raise BaccaratError('`line` chooses the payout for `symbol="pays"`; give both or neither')
    elif symbol:
        taxed = [index for index, each in enumerate(bet.lines) if is_taxed(each)]
        if not taxed:
            raise BaccaratError(f'{bet.name} pays no commission; try `symbol="pays"`')
        for index in taxed:
            weights[index] = after_commission(sympy.Rational(bet.lines[index].pays), c)

    # Every count is a multiple of d, so the deals of each line are a polynomial in d, of the
    # same degree as the number of all deals. One point more than that degree fixes it exactly.
    degree = longest_coup(rules)
    points = range(1, degree + 2)
    gained = sympy.Poly(0, d)
    found = CompiledBets([bet], rules).lines(map(Shoe.of_decks, points))
    for decks, (lines,) in zip(points, found, strict=True):
        gained += _basis(decks, points) * sympy.Poly(sum(map(mul, weights, lines)), d)
        progress(decks, len(points))
    deals = sympy.prod(52 * d - dealt for dealt in range(degree))
    return Formula(
        ev=sympy.factor(gained.as_expr() / deals),
        limit=sympy.factor(gained.coeff_monomial(d**degree) / 52**degree),
        bet=bet,
        symbol=symbol,
        rules=rules,
    )


@cache
def _basis(point: int, points: range) -> Any:
    """Lagrange's polynomial in `d` that is 1 at this point and 0 at the others."""
    import sympy

    d = sympy.Symbol("d")
    others = (other for other in points if other != point)
    return sympy.prod(sympy.Poly((d - other) / (point - other), d) for other in others)
