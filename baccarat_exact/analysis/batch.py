"""The odds of many shoes, as a stream."""

from collections.abc import Iterable, Iterator
from itertools import chain

from ..bets.arguments import checked
from ..bets.bet import Bet
from ..bets.catalogue import MAIN_BETS, Bets, find_bets
from ..bets.compiled import SHOES_AT_ONCE, CompiledBets
from ..bets.odds import Odds
from ..game.rules import PUNTO_BANCO, Rules
from ..game.shoe import Shoe

ROWS_AT_ONCE = SHOES_AT_ONCE


def odds_by_bet(shoes: list[Shoe], bets: list[Bet], rules: Rules) -> list[Iterator[Odds]]:
    rows = list(CompiledBets(bets, rules).batch(shoes))
    return [iter([row[bet.name] for row in rows]) for bet in bets]


@checked
def batch(
    shoes: Iterable[Shoe], bets: Bets = MAIN_BETS, *, rules: Rules = PUNTO_BANCO
) -> Iterator[dict[str, Odds]]:
    """What `odds` gives, for each shoe in turn, and far faster."""
    source = iter(shoes)
    for first in source:  # "all" is the bets that the first shoe can settle.
        yield from CompiledBets(find_bets(bets, first, rules), rules).batch(chain([first], source))
