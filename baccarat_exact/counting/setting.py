"""The bet and the game that a counting analysis is for, and what it needs of them."""

from dataclasses import dataclass, field
from fractions import Fraction

from ..arguments import as_flag, as_number, as_whole
from ..bets.bet import Bet, require_plain
from ..bets.needs import detail_of_bet, require_settled
from ..errors import BaccaratError, located
from ..game.cards import Detail
from ..game.procedure import USUAL_CUT_CARD, Procedure
from ..game.rules import Rules, longest_coup
from ..game.shoe import Shoe, detail_of, require_cards, unidentified
from ..quantities import Number, parse_positive

MAX_SHOE = 2_080
"""Cards in a shoe that is followed to its end: forty decks."""


@dataclass(frozen=True)
class Setting:
    """The bet and the game that a result is for."""

    bet: Bet
    shoe: Shoe
    rules: Rules
    procedure: Procedure = field(default_factory=Procedure)
    cards_left: int | None = None
    """The one depth that is meant, in which case the procedure plays no part."""
    is_perfect_play: bool = False
    bankroll: Fraction | None = None
    """In stakes."""

    def countable_detail(self, least: Detail = Detail.VALUE) -> Detail:
        """How finely the cards must be followed: by value, by rank or by card."""
        require_plain(self.bet)
        require_finite(self.shoe)
        require_cards(self.shoe, longest_coup(self.rules))
        require_settled(self.bet, self.shoe, self.rules)
        detail = max(detail_of_bet(self.bet), least)
        if detail > detail_of(self.shoe) or any(unidentified(self.shoe, detail)):
            fix = "each ten-valued card" if detail == Detail.RANK else "each card with its suit"
            raise BaccaratError(
                f"this needs the {detail.word} of every card in the shoe; name {fix}"
            )
        return detail

    def require_dealable(self, *other_cuts: int) -> None:
        """The shoe must reach the one depth, or else the cut card at each of its positions."""
        size, longest = self.shoe.size, longest_coup(self.rules)
        if self.cards_left is not None:
            most = min(size, MAX_SHOE)
            if not longest <= self.cards_left <= most:
                raise BaccaratError(
                    f"`cards_left` is {self.cards_left}; give a number from {longest} to {most}"
                )
            return
        if size > MAX_SHOE:
            raise BaccaratError(f"the shoe is too large to follow; the limit is {MAX_SHOE:,} cards")
        for cut in (self.procedure.cut_card, *other_cuts):
            if not 0 <= cut < size:
                raise BaccaratError(
                    f"the cut card at {cut} lies outside the shoe; "
                    f"give `cut_card` from 0 to {size - 1}"
                )
        if self.procedure.burn and size < 1 + self.procedure.face_down(0) + longest:
            raise BaccaratError(f"the burn could empty a shoe of {size} cards; say `burn=False`")


def as_procedure(cut_card: int, burn: bool) -> Procedure:
    return Procedure(as_whole("cut_card", cut_card, USUAL_CUT_CARD), as_flag("burn", burn))


def as_bankroll(bankroll: Number | None) -> Fraction | None:
    stakes = as_number("bankroll", bankroll, None)
    with located("`bankroll`"):
        return None if stakes is None else parse_positive(stakes)


def require_finite(shoe: Shoe) -> None:
    if shoe.infinite:
        raise BaccaratError(
            "an infinite shoe never changes, so there is nothing to count; give a number of decks"
        )
