"""This module describes the bet and the game that a counting analysis is for."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

import numpy as np

from ..arguments import as_whole
from ..bets.bet import Bet, require_meter, require_plain, whole_gains
from ..bets.distribution import count_ways
from ..bets.evaluator import evaluator_of
from ..bets.odds import Odds
from ..bets.polynomials import can_compile
from ..bets.questions import detail_of_bet, require_detail
from ..engine.kernel import whole_number_type
from ..engine.ways import Array
from ..errors import BaccaratError, located, quoted
from ..game.cards import Detail
from ..game.procedure import Procedure
from ..game.rules import Rules, longest_coup
from ..game.shoe import Shoe, detail_of, of_kinds, pool, require_cards, unidentified
from ..quantities import Number, parse_stake_count

MAX_SHOE = 2_080
"""Card counting is analysed for shoes of at most this many cards, which is forty decks."""
STANDARD_PROCEDURE = Procedure()


@dataclass(frozen=True)
class Setting:
    """This holds the bet, shoe, drawing rules, cut card and burn for a card-counting analysis."""

    bet: Bet
    shoe: Shoe
    rules: Rules
    procedure: Procedure = STANDARD_PROCEDURE
    cards_left: int | None = None
    """If this is given, the result is for one coup with so many cards unseen, not a whole shoe."""
    bankroll: Fraction | None = None
    """This is the card counter's money, as a multiple of his stake."""

    @cached_property
    def variance(self) -> Fraction:
        """Return the bet's variance before any card is dealt."""
        counts = np.array([pool(self.shoe, detail_of_bet(self.bet))])
        return Odds(self.bet, self.deals_by_line(counts)[0].tolist()).variance

    def deals_by_line(self, counts: Array) -> Array:
        """Count the deals with each outcome of the bet, for several shoes at once.

        Each row of `counts` holds the card counts of one shoe. The matching row of the result has a
        column for each line of the bet's paytable, and a last column for losses.
        """
        if can_compile(self.bet, self.rules):
            return evaluator_of((self.bet,), self.rules).on_counts(counts)[0]
        shoes = [of_kinds(detail_of_bet(self.bet), tuple(row)) for row in counts.tolist()]
        return np.array([count_ways(self.bet, shoe, self.rules) for shoe in shoes], object)

    def total_gains(self, deals: Array) -> tuple[Array, int]:
        """Return the bet's total gain for each shoe, as (numerators, common denominator).

        `deals` comes from `deals_by_line`, and has one row of deal counts for each shoe.
        """
        gains, scale = whole_gains(self.bet)
        number = whole_number_type(max(map(abs, gains)) * int(deals.max(initial=1)) * len(gains))
        return deals.astype(number, copy=False) @ np.array(gains, number), scale

    def require_known(self, detail: Detail) -> None:
        """Raise an error if the shoe does not identify every card to the given `detail`.

        For example, `Detail.RANK` requires the rank of every ten-valued card to be known.
        """
        if detail > detail_of(self.shoe) or any(unidentified(self.shoe, detail)):
            fix = "each ten-valued card" if detail == Detail.RANK else "each card with its suit"
            raise BaccaratError(
                f"this needs the {detail.word} of every card in the shoe; name {fix}"
            )

    def require_cut_card(self, name: str, position: int) -> None:
        if position >= self.shoe.size:
            raise BaccaratError(
                f"a cut card {position} from the end lies outside the shoe; "
                f"give `{name}` from 0 to {self.shoe.size - 1}"
            )


def as_setting(
    bet: Bet,
    shoe: Shoe,
    rules: Rules,
    procedure: Procedure,
    cards_left: int | None = None,
    bankroll: Number | None = None,
) -> Setting:
    """Bundle the arguments as a `Setting`, or raise an error if they do not allow card counting."""
    size, longest = shoe.size, longest_coup(rules)
    procedure = procedure._replace(cut_card=as_whole("cut_card", procedure.cut_card))
    cards_left = as_whole("cards_left", cards_left, None)
    with located("`bankroll`"):
        stakes = None if bankroll is None else parse_stake_count(bankroll)
        if stakes is not None and stakes <= 0:
            raise BaccaratError(f"{quoted(bankroll)} is not above 0; give a number of stakes")
    require_plain(bet)
    require_meter(bet)
    require_finite(shoe)
    require_cards(shoe, longest)
    require_detail(bet, shoe, rules)
    setting = Setting(bet, shoe, rules, procedure, cards_left, stakes)
    if cards_left is not None:
        most = min(size, MAX_SHOE)
        if not longest <= cards_left <= most:
            raise BaccaratError(
                f"`cards_left` is {cards_left}; give a number from {longest} to {most}"
            )
        return setting
    if size > MAX_SHOE:
        raise BaccaratError(
            f"a shoe of {size:,} cards is past the limit of {MAX_SHOE:,}; give fewer `decks`"
        )
    setting.require_cut_card("cut_card", procedure.cut_card)
    if procedure.burn and size < 1 + procedure.face_down(0) + longest:
        raise BaccaratError(f"the burn could empty a shoe of {size} cards; say `burn=False`")
    return setting


def require_finite(shoe: Shoe) -> None:
    if shoe.infinite:
        raise BaccaratError(
            "an infinite shoe never changes, so there is nothing to count; give a number of decks"
        )
