"""The payout that gives a wanted house edge."""

from dataclasses import dataclass
from fractions import Fraction
from math import ceil, floor

from ..bets.arguments import checked
from ..bets.bet import after_commission, line_index
from ..bets.catalogue import BetLike, find_bet
from ..errors import BaccaratError
from ..game.rules import PUNTO_BANCO, Rules
from ..game.shoe import Shoe
from ..quantities import Number, parse_rate, rounded
from .odds import EIGHT_DECKS, paytable


@dataclass(frozen=True, kw_only=True)
class Quote:
    pays: Fraction
    """To 1, before any commission."""
    house_edge: Fraction


@dataclass(frozen=True, kw_only=True)
class Price:
    """The exact payout, and the nearest whole numbers that pay less and more."""

    line: int
    exact: Quote
    below: Quote | None
    above: Quote


@checked
def price(
    bet: BetLike,
    edge: Number,
    shoe: Shoe = EIGHT_DECKS,
    *,
    line: int | None = None,
    rules: Rules = PUNTO_BANCO,
) -> Price:
    """What one line must pay for this house edge. A sole winning line needs no number."""
    bet, wanted = find_bet(bet), parse_rate(edge)
    index = line_index(bet, line)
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

    exact = (edge_unpaid - wanted) / worth
    below = quote(ceil(exact) - 1) if exact else None
    return Price(line=index + 1, exact=quote(exact), below=below, above=quote(floor(exact) + 1))
