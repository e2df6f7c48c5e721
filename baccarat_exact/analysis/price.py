"""This module finds the payout, or the jackpot, that gives a bet a chosen house edge."""

from dataclasses import dataclass, field, replace
from fractions import Fraction
from math import ceil, floor
from typing import Any, Literal, Unpack, overload

from ..bets.bet import Bet, bears_commission, is_progressive, line_index, require_meter
from ..bets.catalogue import BetLike
from ..bets.distribution import count_ways
from ..bets.odds import Odds, fee_remarks
from ..bets.tables import HOUSE_EDGE, assumptions, bet_name
from ..errors import BaccaratError, located, note, quoted
from ..game.rules import PUNTO_BANCO, Rules
from ..game.shoe import EIGHT_DECKS, Shoe
from ..inputs import Decks, Payouts, RulesLike, ShoeLike, as_shoe_and_rules, choose_bet
from ..output.model import DEFAULT_LAYOUT, Block, Column, Document, Layout, Table, number, percent
from ..output.result import Result
from ..quantities import Number, parse_count, parse_rate, payout_text, percent_text, rounded
from .price_paytable import DEFAULT_LIMIT, DEFAULT_WITHIN, PricedPaytables, price_paytable

SIMPLE_FRACTIONS = {Fraction(won, staked) for staked in (3, 20) for won in range(1, staked)}
"""These are the payouts under 1 that are offered, such as 1 to 3, 2 to 5 and 19 to 20."""


@dataclass(frozen=True, kw_only=True)
class Quote:
    """This is a possible payout (to 1, before commission) and the house edge that it gives."""

    pays: Fraction
    house_edge: Fraction
    meter: Fraction | None = None
    """This is the size of the jackpot in stakes, or None for a fixed prize."""


@dataclass(frozen=True, kw_only=True, repr=False)
class Price(Result):
    """This holds the exact payout that gives a bet a target house edge.

    `below` and `above` hold the nearest round payouts.
    """

    line: int
    exact: Quote
    below: Quote | None
    above: Quote
    bet: Bet = field(compare=False)
    shoe: Shoe
    rules: Rules
    given: str | None = field(compare=False)
    commission: Fraction | None = field(compare=False)
    """This commission gives the wanted edge with no change of payouts. It is None if none does."""

    @property
    def meter(self) -> Fraction | Any:
        """This is the jackpot that gives the target house edge, as a multiple of the stake.

        It is None if a fixed prize was priced instead of a jackpot.
        """
        return self.exact.meter

    def document(self, layout: Layout = DEFAULT_LAYOUT) -> Document:
        bet, line = self.bet, self.bet.lines[self.line - 1]
        quotes = {"exact": self.exact, "below": self.below, "above": self.above}
        rows = [[name, q.pays, q.house_edge, q.meter] for name, q in quotes.items() if q]
        columns = [Column("payout", "Payout"), number("pays", "Pays (to 1)"), HOUSE_EDGE]
        table = Table("price", [*columns, number("meter", "Stakes", 2)], rows)
        view: list[Block]
        if self.meter is not None:
            facts = assumptions(self.rules, [replace(bet, meter=None)], given=self.given)
            meters = table.view("payout", "meter", "house_edge")
            meters = meters._replace(columns=[Column("", "Meter"), *meters.columns[1:]])
            view = [meters, f"The exact meter is {self.meter} stakes."]
        else:
            priced = f"{self.line}, {line.event or line.when}"
            priced += ", before commission" if line.commission else ""
            facts = assumptions(self.rules, [bet], given=self.given) | {"line_priced": priced}
            table = table.view("payout", "pays", "house_edge")
            view = self._payouts_view(table, line.for_one)
            if any(map(bears_commission, bet.lines)):
                rows = [
                    [*row, self.commission if row[0] == "exact" else None] for row in table.rows
                ]
                table = Table("price", [*columns, percent("commission", "Commission")], rows)
        edge = percent_text(self.exact.house_edge)
        title = f"Price of {bet_name(bet)} for a house edge of {edge}"
        return Document(title, self.shoe, facts, [table], [*view, *fee_remarks([bet])])

    def _payouts_view(self, table: Table, for_one: bool) -> list[Block]:
        """Return the printed table of payouts, followed by sentences giving their exact values.

        If `for_one` is true, payouts include the stake, as in "9 for 1" instead of "8 to 1".
        """
        stake, link = (1, "for") if for_one else (0, "to")
        columns = [table.columns[0], number("pays", f"Pays ({link} 1)"), HOUSE_EDGE]
        rows = [[name, pays + stake, edge] for name, pays, edge in table.rows]
        remarks = [f"The exact payout is {self.exact.pays + stake} {link} 1."]
        for name, quote in ("below", self.below), ("above", self.above):
            if quote and quote.pays.denominator > 1:
                remarks.append(f"The one {name} is {payout_text(quote.pays, for_one)}.")
        view: list[Block] = [Table("price", columns, rows), " ".join(remarks)]
        if self.commission is not None:
            view.append(
                f"At the present payouts, the commission for this edge is "
                f"{rounded(self.commission * 100, 4)}%, or exactly {self.commission}."
            )
        return view


class _PriceOptions(Payouts, total=False):
    decks: Decks
    rules: RulesLike
    given: str | None
    within: Number | None
    limit: int | None


@overload
def price(
    bet: BetLike,
    edge: Number,
    shoe: ShoeLike = ...,
    *,
    line: int | None = ...,
    **_: Unpack[_PriceOptions],
) -> Price: ...
@overload
def price(
    bet: BetLike,
    edge: Number,
    shoe: ShoeLike = ...,
    *,
    line: Literal["all"],
    **_: Unpack[_PriceOptions],
) -> PricedPaytables: ...
def price(
    bet: BetLike,
    edge: Number,
    shoe: ShoeLike = EIGHT_DECKS,
    *,
    decks: Decks = None,
    line: int | Literal["all"] | None = None,
    within: Number | None = None,
    limit: int | None = None,
    rules: RulesLike = PUNTO_BANCO,
    given: str | None = None,
    **payouts: Unpack[Payouts],
) -> Price | PricedPaytables:
    """Find the payout on one line of a bet's paytable that makes the house edge equal `edge`.

    `line` is the line's number, counting from 1. It can be omitted if the bet has only one winning
    line. For a progressive bet, the jackpot size is found instead, unless `line` selects a fixed
    prize.

    `line="all"` searches for whole paytables by calling `price_paytable` with `within` and `limit`.
    `shoe`, `decks`, `rules`, `given` and the payout options work as they do for `odds`.

    >>> price("dragon-7", "5%").below.pays
    Fraction(41, 1)
    """
    shoe, rules = as_shoe_and_rules(shoe, decks, rules)
    bet = choose_bet(bet, shoe, rules, **payouts)
    number = _parse_line(line)
    if number == "all":
        within = DEFAULT_WITHIN if within is None else within
        limit = DEFAULT_LIMIT if limit is None else limit
        return price_paytable(bet, edge, shoe, within=within, limit=limit, rules=rules, given=given)
    if within is not None or limit is not None:
        name = "limit" if within is None else "within"
        raise BaccaratError(f'`{name}` is for whole paytables; add `line="all"`, or leave it out')
    with located("`edge`"):
        wanted = parse_rate(edge)
    found = _price_line(bet, wanted, number, shoe, rules, given)
    if found.meter is not None and payouts.get("meter") is not None:
        note("`meter` is left out, as the meter is what is priced; `line` prices a fixed prize")
    return found


def _parse_line(line: int | str | None) -> int | Literal["all"] | None:
    if str(line).strip().lower() == "all":
        return "all"
    try:
        return None if line is None else parse_count(line)
    except BaccaratError:
        fix = "give a whole number from 1, or all"
        raise BaccaratError(f"`line`: {quoted(line)} is not a line; {fix}") from None


def _price_line(
    bet: Bet, wanted: Fraction, line: int | None, shoe: Shoe, rules: Rules, given: str | None
) -> Price:
    if line is None and is_progressive(bet):
        shares = [each.meter_share for each in bet.lines]
        line = shares.index(max(shares)) + 1
    number = line_index(bet, line) + 1
    share = bet.lines[number - 1].meter_share
    if not share:
        require_meter(bet)
    ways = count_ways(bet, shoe, rules, given=given)

    def quote(amount: Fraction) -> Quote:
        if share:
            edge = Odds(bet.with_meter(amount), ways).house_edge
            return Quote(pays=share * amount - 1, house_edge=edge, meter=amount)
        offer = bet.paying(amount, number, commission=bet.commission)
        return Quote(pays=amount, house_edge=Odds(offer, ways).house_edge)

    # The edge falls in a straight line as the amount grows.
    at_one = quote(Fraction(1)).house_edge
    step = at_one - quote(Fraction(2)).house_edge
    most = at_one + step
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
    simple = {Fraction(ceil(exact) - 1), Fraction(floor(exact) + 1)}
    simple |= set() if share else SIMPLE_FRACTIONS
    below = quote(max([Fraction(0), *(each for each in simple if each < exact)]))
    return Price(
        line=number,
        exact=quote(exact),
        # A push escapes a commission on the stake, so it may pay more than a small win.
        below=below if below.house_edge > wanted else None,
        above=quote(min(each for each in simple if each > exact)),
        bet=bet,
        shoe=shoe,
        rules=rules,
        given=given,
        commission=None if share else _commission(bet, ways, wanted),
    )


def _commission(bet: Bet, ways: tuple[int, ...], edge: Fraction) -> Fraction | None:
    """Return the commission rate that gives `bet` the house edge `edge`.

    `ways` holds the number of deals for each payout. Return None if no rate from 0 to 1 gives that
    edge.
    """
    if not any(map(bears_commission, bet.lines)):
        return None
    least, most = (Odds(bet.with_commission(Fraction(rate)), ways).house_edge for rate in (0, 1))
    return (edge - least) / (most - least) if least <= edge <= most and least < most else None
