"""What the counting analyses need of a bet and a shoe."""

from ..bets.bet import Bet
from ..bets.needs import detail_of_bet, require_settled
from ..bets.polynomials import can_compile
from ..errors import BaccaratError
from ..game.cards import Detail
from ..game.procedure import Procedure
from ..game.rules import Rules, longest_coup
from ..game.shoe import Shoe, detail_of, require_cards, unidentified

MAX_SHOE = 2_080
"""Cards in a shoe that is followed to its end: forty decks."""


def require_finite(shoe: Shoe) -> None:
    if shoe.infinite:
        raise BaccaratError(
            "an infinite shoe never changes, so there is nothing to count; give a number of decks"
        )


def countable_detail(bet: Bet, shoe: Shoe, rules: Rules, least: Detail = Detail.VALUE) -> Detail:
    """How finely the cards must be followed: by value, by rank or by card."""
    require_finite(shoe)
    require_cards(shoe, longest_coup(rules))
    detail = max(detail_of_bet(bet), least)
    require_settled(bet, shoe, rules)
    if detail > detail_of(shoe) or any(unidentified(shoe, detail)):
        fix = "each ten-valued card" if detail == Detail.RANK else "each card with its suit"
        raise BaccaratError(f"this needs the {detail.word} of every card in the shoe; name {fix}")
    return detail


def require_compiled(bet: Bet, rules: Rules) -> None:
    if not can_compile(bet, rules):
        raise BaccaratError(
            f"{bet.name} asks too much of suits to be priced on shoe after shoe; leave out its "
            "lines on suits, or give `cards_left` with a shoe of a dozen cards or so"
        )


def require_dealable(shoe: Shoe, rules: Rules, procedure: Procedure) -> None:
    if shoe.size > MAX_SHOE:
        raise BaccaratError(f"the shoe is too large to follow; the limit is {MAX_SHOE:,} cards")
    if not 0 <= procedure.cut_card < shoe.size:
        raise BaccaratError(
            f"the cut card at {procedure.cut_card} lies outside the shoe; "
            f"give `cut_card` from 0 to {shoe.size - 1}"
        )
    if procedure.burn and shoe.size < 1 + procedure.face_down(0) + longest_coup(rules):
        raise BaccaratError(f"the burn could empty a shoe of {shoe.size} cards; say `burn=False`")


def require_depth(shoe: Shoe, rules: Rules, cards_left: int) -> None:
    least, most = longest_coup(rules), min(shoe.size, MAX_SHOE)
    if not least <= cards_left <= most:
        raise BaccaratError(f"`cards_left` is {cards_left}; give a number from {least} to {most}")
