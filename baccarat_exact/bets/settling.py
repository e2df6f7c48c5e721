"""Which line one finished coup meets."""

from functools import lru_cache

from ..engine.table import laid
from ..game.play import total
from ..game.rules import BANKER, PLAYER, Hands
from .bet import Bet, question
from .facts import SIZE, TOTAL, tell_cards
from .terms import Expression, Term, tell


def line_paid(bet: Bet, hands: Hands) -> int | None:
    """None if the coup's cards say too little."""
    player, banker = hands
    rest = by_totals(question(bet), len(player), total(player), len(banker), total(banker))
    if isinstance(rest, Term):
        rest = tell_cards(rest, laid(PLAYER, player) + laid(BANKER, banker))
    return rest if isinstance(rest, int) else None


@lru_cache(maxsize=2**15)
def by_totals(asked: Expression, *sizes_and_totals: int) -> Expression:
    """What is left of a question after Player's size and total, and then Banker's."""
    facts = SIZE[PLAYER], TOTAL[PLAYER], SIZE[BANKER], TOTAL[BANKER]
    for fact, value in zip(facts, sizes_and_totals, strict=True):
        asked = tell(asked, fact, value)
    return asked
