"""A bet's chances, expected value and edge on one shoe."""

from dataclasses import dataclass
from fractions import Fraction

from ..bets.arguments import checked
from ..bets.bet import gains
from ..bets.catalogue import MAIN_BETS, BetLike, Bets, find_bet, find_bets
from ..bets.odds import Odds, Terms
from ..bets.ways import count_ways
from ..errors import located
from ..game.cards import Cards, parse_cards
from ..game.rules import PUNTO_BANCO, Hands, Rules
from ..game.shoe import Shoe

EIGHT_DECKS = Shoe.of_decks(8)


@dataclass(frozen=True, kw_only=True)
class PaytableRow:
    event: str
    pays: Fraction
    """The gain on a stake of 1, after commission: 0 for a push and -1 for a loss."""
    combinations: int | None
    """Ordered deals of the cards still to come; None for an infinite shoe or an average."""
    probability: Fraction

    @property
    def expected_return(self) -> Fraction:
        """This row's share of the expected value."""
        return self.pays * self.probability


@checked
def odds(
    shoe: Shoe = EIGHT_DECKS,
    bets: Bets = MAIN_BETS,
    *,
    rules: Rules = PUNTO_BANCO,
    player: Cards = (),
    banker: Cards = (),
) -> dict[str, Odds]:
    """The odds of each bet, by name.

    `player` and `banker` are the first cards of each hand, for the odds in mid-coup. They are
    taken from the shoe, and the cards that they do not name are unseen.
    """
    shown = shown_cards(player, banker)
    return {
        bet.name: Odds(Terms.of(bet), count_ways(bet, shoe, rules, shown).lines)
        for bet in find_bets(bets, shoe, rules)
    }


@checked
def paytable(
    bet: BetLike,
    shoe: Shoe = EIGHT_DECKS,
    *,
    rules: Rules = PUNTO_BANCO,
    player: Cards = (),
    banker: Cards = (),
) -> list[PaytableRow]:
    """The return table: a row for each line of the bet, and a last one for all other coups."""
    bet = find_bet(bet)
    ways, are_deals = count_ways(bet, shoe, rules, shown_cards(player, banker))
    events = [*(line.event or line.when for line in bet.lines), "Anything else"]
    return [
        PaytableRow(
            event=event,
            pays=gain,
            combinations=count if are_deals else None,
            probability=Fraction(count, sum(ways)),
        )
        for event, gain, count in zip(events, gains(bet), ways, strict=True)
    ]


def shown_cards(player: Cards, banker: Cards, tens: str | None = None) -> Hands:
    with located("`player`"):
        first = parse_cards(player, tens)
    with located("`banker`"):
        return first, parse_cards(banker, tens)
