"""Which line one finished coup meets."""

from ..engine.places import laid
from ..game.play import total
from ..game.rules import BANKER, PLAYER, Hands
from .bet import Bet, question
from .facts import by_totals, tell_cards
from .terms import Term


def line_paid(bet: Bet, hands: Hands) -> int | None:
    """None if the coup's cards say too little."""
    player, banker = hands
    rest = by_totals(question(bet), len(player), total(player), len(banker), total(banker))
    if isinstance(rest, Term):
        rest = tell_cards(rest, laid(PLAYER, player) + laid(BANKER, banker))
    return rest if isinstance(rest, int) else None
