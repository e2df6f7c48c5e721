"""This module finds a bet's expected value as a formula in the number of decks."""

from dataclasses import dataclass, field
from fractions import Fraction
from functools import cache
from operator import mul
from typing import Any, Unpack

from ..bets.bet import Bet, after_commission, bears_commission, gains, line_index
from ..bets.catalogue import BetLike
from ..bets.tables import BET, assumptions, common_assumptions
from ..errors import BaccaratError, one_of
from ..game.rules import PUNTO_BANCO, Rules, longest_coup
from ..game.shoe import Shoe
from ..inputs import Payouts, RulesLike, as_rules, choose_bet
from ..output.model import DEFAULT_LAYOUT, Column, Document, Kind, Layout, Table
from ..output.result import Result, ResultList
from ..progress import Progress, silent
from .compiled import CompiledBets

SYMBOLS = {"commission": "c is the commission", "pays": "x is the payout, to 1"}


@dataclass(frozen=True, kw_only=True, repr=False)
class Formula(Result):
    """This is an expected value, as a SymPy expression in the number of decks `d`."""

    ev: Any
    limit: Any
    """This is the expected value on the infinite shoe."""
    bet: Bet = field(compare=False)
    symbol: str | None = field(compare=False)
    rules: Rules = field(compare=False)

    def document(self, layout: Layout = DEFAULT_LAYOUT) -> Document:
        return Formulas([self]).document(layout)


class Formulas(ResultList[Formula]):
    """This is a list of formulas for bets' expected values, which prints as one table."""

    def document(self, layout: Layout = DEFAULT_LAYOUT) -> Document:
        import sympy

        bets = [each.bet for each in self]
        facts = common_assumptions(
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
        rows = []
        for each in self:
            limit = Fraction(str(each.limit)) if each.limit.is_number else None
            rows.append([each.bet.name, each.ev, sympy.latex(each.ev), limit, each.limit])
        table = Table("formula", columns, rows)
        view = [table.view("bet", "ev_exact"), table.view("bet", "limit", "limit_exact")]
        return Document("Expected value in closed form", "d full decks", facts, [table], view)


def formula(
    bet: BetLike,
    *,
    symbol: str | None = None,
    line: int | None = None,
    rules: RulesLike = PUNTO_BANCO,
    progress: Progress = silent,
    **payouts: Unpack[Payouts],
) -> Formula:
    """Find a bet's expected value as a factored rational function of `d`, the number of decks.

    With `symbol="commission"`, the formula has a variable `c` for the commission. With
    `symbol="pays"`, it has a variable `x` for the payout of the paytable line numbered `line`.
    `progress` is called with the number of steps completed and the total number of steps. `rules`,
    `commission`, `tie_pays`, `pays` and `meter` work as they do for `odds`.

    >>> formula("player-pair").ev
    -(4*d + 11)/(52*d - 1)
    """
    import sympy

    rules = as_rules(rules)
    bet = choose_bet(bet, None, rules, **payouts)
    d, c, x = sympy.symbols("d c x")
    weights = [sympy.Rational(gain) for gain in gains(bet)]
    if symbol is not None and one_of(symbol, SYMBOLS, "symbol") == "pays":
        index = line_index(bet, line)
        weights[index] = after_commission(x, bet.commission) if bet.lines[index].commission else x
    elif line is not None:
        raise BaccaratError('`line` chooses the payout for `symbol="pays"`; give both or neither')
    elif symbol:
        with_commission = [index for index, each in enumerate(bet.lines) if bears_commission(each)]
        if not with_commission:
            raise BaccaratError(f'{bet.name} pays no commission; try `symbol="pays"`')
        for index in with_commission:
            weights[index] = after_commission(sympy.Rational(bet.lines[index].pays), c)

    # Every count is a multiple of d, so the deals of each line are a polynomial in d, of the
    # same degree as the number of all deals. One point more than that degree fixes it exactly.
    degree = longest_coup(rules)
    points = range(1, degree + 2)
    gained = sympy.Poly(0, d)
    found = CompiledBets([bet], rules).ways_of_each(map(Shoe.of_decks, points))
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
    """Return the Lagrange basis polynomial that is 1 at `point` and 0 at the other `points`."""
    import sympy

    d = sympy.Symbol("d")
    others = (other for other in points if other != point)
    return sympy.prod(sympy.Poly((d - other) / (point - other), d) for other in others)
