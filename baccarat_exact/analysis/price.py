"""The payout, or the meter, that gives a wanted house edge."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from fractions import Fraction
from math import ceil, floor
from typing import Any

from ..arguments import as_number, as_whole
from ..bets.bet import Bet, after_commission, is_progressive, line_index, require_meter
from ..bets.catalogue import BetLike
from ..bets.tables import HOUSE_EDGE, assumptions, bet_name
from ..errors import BaccaratError
from ..game.rules import PUNTO_BANCO, Rules
from ..game.shoe import EIGHT_DECKS, Shoe
from ..inputs import Decks, RulesLike, ShoeLike, as_bet, as_rules, as_shoe
from ..output.model import AS_USUAL, Asked, Column, Document, Table, number
from ..output.result import Result, known
from ..quantities import Number, parse_rate, percent_text, rounded
from .odds import odds
from .paytable import paytable


@dataclass(frozen=True, kw_only=True)
class Quote:
    pays: Fraction
    """To 1, before any commission."""
    house_edge: Fraction
    meter: Fraction | None = None
    """The jackpot in stakes, where that is what was priced."""


@dataclass(frozen=True, kw_only=True, repr=False)
class Price(Result):
    """The exact payout, and the nearest whole numbers that pay less and more."""

    line: int
    exact: Quote
    below: Quote | None
    above: Quote
    bet: Bet | None = field(default=None, compare=False)
    shoe: Shoe | None = field(default=None, compare=False)
    rules: Rules = field(default=PUNTO_BANCO, compare=False)

    @property
    def meter(self) -> Fraction | None:
        """The exact meter, where that is what was priced."""
        return self.exact.meter

    def document(self, asked: Asked = AS_USUAL) -> Document:
        bet, shoe, rules = known(self.bet), known(self.shoe), self.rules
        named = {"exact": self.exact, "below": self.below, "above": self.above}
        columns = [Column("payout", "Payout"), number("pays", "Pays (to 1)"), HOUSE_EDGE]
        rows: list[list[Any]] = [
            [name, quote.pays, quote.house_edge, quote.meter]
            for name, quote in named.items()
            if quote
        ]
        table = Table("price", [*columns, number("meter", "Stakes", 2)], rows)
        line = bet.lines[self.line - 1]
        if self.meter is not None:
            facts = assumptions(rules, [replace(bet, meter=None)])
            view = table.view("payout", "meter", "house_edge")
            view = view._replace(columns=[Column("", "Meter"), *view.columns[1:]])
            exactly = f"The exact meter is {self.meter} stakes."
        else:
            priced = f"{self.line}, {line.event or line.when}"
            priced += ", before commission" if line.commission else ""
            facts = assumptions(rules, [bet]) | {"line_priced": priced}
            stake, link = (1, "for") if line.for_one else (0, "to")
            table = table.view("payout", "pays", "house_edge")
            view = Table(
                "price",
                [columns[0], number("pays", f"Pays ({link} 1)"), HOUSE_EDGE],
                [[name, pays + stake, edge] for name, pays, edge in table.rows],
            )
            exactly = f"The exact payout is {self.exact.pays + stake} {link} 1."
        title = (
            f"Price of {bet_name(bet)} for a house edge of {percent_text(self.exact.house_edge)}"
        )
        return Document(title, shoe, facts, [table], [view, exactly])


def price(
    bet: BetLike,
    edge: Number,
    shoe: ShoeLike = EIGHT_DECKS,
    *,
    decks: Decks = None,
    line: int | None = None,
    rules: RulesLike = PUNTO_BANCO,
) -> Price:
    """What one line must pay for this house edge. A sole winning line needs no number.

    For a progressive it finds the meter, unless `line` names a fixed prize.
    """
    shoe, rules = as_shoe(shoe, decks), as_rules(rules)
    edge, line = as_number("edge", edge), as_whole("line", line, None)
    bet, wanted = as_bet(bet), parse_rate(edge)
    if line is None and is_progressive(bet):
        shares = [each.meter_share for each in bet.lines]
        line = shares.index(max(shares)) + 1
    index = line_index(bet, line)
    price_it = _price_meter if bet.lines[index].meter_share else _price_line
    return replace(price_it(bet, index, wanted, shoe, rules), bet=bet, shoe=shoe, rules=rules)


def _price_line(bet: Bet, index: int, wanted: Fraction, shoe: Shoe, rules: Rules) -> Price:
    require_meter(bet)
    rows = paytable(bet, shoe, rules=rules)
    row = rows.pop(index)
    worth = row.probability
    if bet.lines[index].commission:
        worth = after_commission(worth, bet.commission)
    if not worth:
        raise BaccaratError(
            f"line {index + 1} of {bet.name} pays nothing on this shoe, so no payout changes "
            "the edge; choose another line or shoe"
        )
    edge_unpaid = -sum((other.expected_return for other in rows), Fraction(0))
    if wanted > edge_unpaid:
        raise BaccaratError(
            f"{bet.name} has an edge of {rounded(edge_unpaid * 100, 4)}% even if line {index + 1} "
            "only pushes; ask for less, or lower another line with `pays`"
        )

    def quote(pays: Fraction | int) -> Quote:
        return Quote(pays=Fraction(pays), house_edge=edge_unpaid - pays * worth)

    return _bracketed(index, (edge_unpaid - wanted) / worth, quote)


def _price_meter(bet: Bet, index: int, wanted: Fraction, shoe: Shoe, rules: Rules) -> Price:
    empty = odds(shoe, bet.with_meter(0), rules=rules)[bet.name]
    worth = empty.meter_return
    if not worth:
        raise BaccaratError(
            f"{bet.name} cannot pay from its meter on this shoe, so no meter changes the edge; "
            "choose another shoe"
        )
    if wanted > empty.house_edge:
        raise BaccaratError(
            f"{bet.name} has an edge of {rounded(empty.house_edge * 100, 4)}% even with an empty "
            "meter; ask for less, or lower a fixed prize with `pays`"
        )

    def quote(meter: Fraction | int) -> Quote:
        return Quote(
            pays=bet.lines[index].meter_share * meter - 1,
            house_edge=empty.house_edge - meter * worth,
            meter=Fraction(meter),
        )

    return _bracketed(index, (empty.house_edge - wanted) / worth, quote)


def _bracketed(index: int, exact: Fraction, quote: Callable[[Fraction | int], Quote]) -> Price:
    below = quote(ceil(exact) - 1) if exact else None
    return Price(line=index + 1, exact=quote(exact), below=below, above=quote(floor(exact) + 1))
