"""A bet's chances, expected value and edge on one shoe."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Any, cast

from ..bets.arguments import ShoeOrBets, checked
from ..bets.bet import gains, lacks_meter, with_any_meter
from ..bets.catalogue import MAIN_BETS, BetLike, Bets, find_bet, find_bets
from ..bets.odds import Odds, OddsByBet, Payouts
from ..bets.ways import count_ways
from ..errors import located
from ..game.cards import Cards, parse_cards
from ..game.rules import PUNTO_BANCO, Hands, Rules
from ..game.shoe import Shoe
from ..output.result import ResultList, with_setting

EIGHT_DECKS = Shoe.of_decks(8)


@dataclass(frozen=True, kw_only=True)
class PaytableRow:
    event: str
    pays: Fraction | Any
    """The gain on a stake of 1, after commission: 0 for a push and -1 for a loss.

    It is None, like the expected return, only for a prize from a meter that was not given.
    """
    combinations: int | None
    """Ordered deals of the cards still to come; None for an infinite shoe or an average."""
    probability: Fraction

    @property
    def expected_return(self) -> Fraction | Any:
        """This row's share of the expected value."""
        return None if self.pays is None else self.pays * self.probability


class Paytable(ResultList[PaytableRow]):
    """A bet's return table."""

    odds: Odds
    has_edge: bool
    """False for a progressive without a meter. One then stands in for it in `odds`."""
    shoe: Shoe
    rules: Rules
    shown: Hands


@checked
def odds(
    shoe: ShoeOrBets = EIGHT_DECKS,
    bets: Bets = MAIN_BETS,
    *,
    decks: float | str | None = None,
    rules: Rules = PUNTO_BANCO,
    player: Cards = (),
    banker: Cards = (),
) -> OddsByBet:
    """The odds of each bet, by name.

    The bets may come first, as in `odds("banker")`, and `decks=6` stands for a full shoe.

    `player` and `banker` are the first cards of each hand, for the odds in mid-coup. They are
    taken from the shoe, and the cards that they do not name are unseen.
    """
    shoe, shown = cast(Shoe, shoe), shown_cards(player, banker)  # `checked` has made the shoe.
    found = OddsByBet(
        (bet.name, Odds(Payouts.of(bet), count_ways(bet, shoe, rules, shown).lines))
        for bet in find_bets(bets, shoe, rules)
    )
    return with_setting(found, shoe=shoe, rules=rules, shown=shown)


@checked
def paytable(
    bet: BetLike,
    shoe: Shoe = EIGHT_DECKS,
    *,
    rules: Rules = PUNTO_BANCO,
    player: Cards = (),
    banker: Cards = (),
) -> Paytable:
    """The return table: a row for each line of the bet, and a last one for all other coups."""
    bet, shown = find_bet(bet), shown_cards(player, banker)
    has_edge = not lacks_meter(bet)
    bet = bet if has_edge else with_any_meter(bet)
    ways, are_deals = count_ways(bet, shoe, rules, shown)
    events = [*(line.event or line.when for line in bet.lines), "Anything else"]
    shares = [*(line.meter_share for line in bet.lines), 0]
    rows = Paytable(
        PaytableRow(
            event=event,
            pays=gain if has_edge or not share else None,
            combinations=count if are_deals else None,
            probability=Fraction(count, sum(ways)),
        )
        for event, gain, share, count in zip(events, gains(bet), shares, ways, strict=True)
    )
    found = Odds(Payouts.of(bet), ways)
    return with_setting(rows, odds=found, has_edge=has_edge, shoe=shoe, rules=rules, shown=shown)


def shown_cards(player: Cards, banker: Cards, tens: str | None = None) -> Hands:
    with located("`player`"):
        first = parse_cards(player, tens)
    with located("`banker`"):
        return first, parse_cards(banker, tens)
