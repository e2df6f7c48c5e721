"""The payout, or the meter, that gives a wanted house edge."""

from dataclasses import dataclass, field, replace
from fractions import Fraction
from math import ceil, floor
from typing import Any

from ..arguments import as_number, as_text, as_whole
from ..bets.bet import Bet, is_progressive, is_taxed, line_index, require_meter
from ..bets.catalogue import BetLike
from ..bets.odds import Odds, count_ways, fee_remarks
from ..bets.tables import HOUSE_EDGE, assumptions, bet_name
from ..errors import BaccaratError
from ..game.rules import PUNTO_BANCO, Rules
from ..game.shoe import EIGHT_DECKS, Shoe
from ..inputs import Decks, RulesLike, ShoeLike, as_bet, as_rules, as_shoe
from ..output.model import AS_USUAL, Asked, Column, Document, Table, number, percent
from ..output.result import Result, known
from ..quantities import Number, parse_rate, percent_text, rounded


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
    given: str | None = field(default=None, compare=False)
    commission: Fraction | None = field(default=None, compare=False)
    """The rate, if there is one, that gives the same edge with the payouts as they are."""

    @property
    def meter(self) -> Fraction | Any:
        """The exact meter, where that is what was priced, and otherwise None."""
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
            facts = assumptions(rules, [replace(bet, meter=None)], given=self.given)
            view = table.view("payout", "meter", "house_edge")
            view = view._replace(columns=[Column("", "Meter"), *view.columns[1:]])
            exactly = f"The exact meter is {self.meter} stakes."
        else:
            priced = f"{self.line}, {line.event or line.when}"
            priced += ", before commission" if line.commission else ""
            facts = assumptions(rules, [bet], given=self.given) | {"line_priced": priced}
            stake, link = (1, "for") if line.for_one else (0, "to")
            table = table.view("payout", "pays", "house_edge")
            view = Table(
                "price",
                [columns[0], number("pays", f"Pays ({link} 1)"), HOUSE_EDGE],
                [[name, pays + stake, edge] for name, pays, edge in table.rows],
            )
            exactly = f"The exact payout is {self.exact.pays + stake} {link} 1."
        remarks = [exactly]
        if self.meter is None and any(map(is_taxed, bet.lines)):
            rows = [[*row, self.commission if row[0] == "exact" else None] for row in table.rows]
            commission = percent("commission", "Commission")._replace(is_late=True)
            table = Table("price", [*table.columns, commission], rows)
        if self.commission is not None:
            remarks.append(
                f"At the present payouts, the commission for this edge is "
                f"{rounded(self.commission * 100, 4)}%, or exactly {self.commission}."
            )
        title = (
            f"Price of {bet_name(bet)} for a house edge of {percent_text(self.exact.house_edge)}"
        )
        return Document(title, shoe, facts, [table], [view, *remarks, *fee_remarks([bet])])


def price(
    bet: BetLike,
    edge: Number,
    shoe: ShoeLike = EIGHT_DECKS,
    *,
    decks: Decks = None,
    line: int | None = None,
    rules: RulesLike = PUNTO_BANCO,
    given: str | None = None,
) -> Price:
    """What one line must pay for this house edge. A sole winning line needs no number.

    For a progressive it finds the meter, unless `line` names a fixed prize. `given` is as for
    `odds`.
    """
    shoe, rules = as_shoe(shoe, decks), as_rules(rules)
    edge, line = as_number("edge", edge), as_whole("line", line, None)
    bet, wanted = as_bet(bet), parse_rate(edge)
    if line is None and is_progressive(bet):
        shares = [each.meter_share for each in bet.lines]
        line = shares.index(max(shares)) + 1
    index = line_index(bet, line)
    share, number = bet.lines[index].meter_share, index + 1
    if not share:
        require_meter(bet)
    ways = count_ways(bet, shoe, rules, given=as_text("given", given, None))

    def quote(amount: Fraction) -> Quote:
        """With the meter, or else the line's payout, at this amount."""
        offer = bet.with_meter(amount) if share else bet.paying(amount, number)
        return Quote(
            pays=share * amount - 1 if share else amount,
            house_edge=Odds(offer, ways).house_edge,
            meter=offer.meter if share else None,
        )

    # The edge falls in a straight line as the amount grows.
    step = quote(Fraction(1)).house_edge - quote(Fraction(2)).house_edge
    most = quote(Fraction(1)).house_edge + step
    if not step:
        raise BaccaratError(
            f"{bet.name} cannot pay from its meter on this shoe, so no meter changes the edge; "
            "choose another shoe"
            if share
            else f"line {number} of {bet.name} pays nothing on this shoe, so no payout changes "
            "the edge; choose another line or shoe"
        )
    if wanted > most:
        unpaid = "with an empty meter" if share else f"if line {number} wins next to nothing"
        raise BaccaratError(
            f"{bet.name} has an edge of {rounded(most * 100, 4)}% even {unpaid}; ask for less, "
            f"or lower {'a fixed prize' if share else 'another line'} with `pays`"
        )
    exact = (most - wanted) / step
    below = quote(Fraction(max(ceil(exact) - 1, 0)))  # A push escapes a commission on the stake.
    return Price(
        line=number,
        exact=quote(exact),
        below=below if below.house_edge > wanted else None,
        above=quote(Fraction(floor(exact) + 1)),
        bet=bet,
        shoe=shoe,
        rules=rules,
        given=given,
        commission=None if share else _commission(bet, ways, wanted),
    )


def _commission(bet: Bet, ways: tuple[int, ...], edge: Fraction) -> Fraction | None:
    least, most = (Odds(bet.with_commission(Fraction(rate)), ways).house_edge for rate in (0, 1))
    return (edge - least) / (most - least) if least <= edge <= most and least < most else None
