"""The odds of many shoes, as a stream."""

from collections.abc import Iterable, Iterator
from itertools import chain

from ..bets.arguments import checked
from ..bets.catalogue import MAIN_BETS, Bets, find_bets
from ..bets.compiled import CompiledBets
from ..bets.odds import Odds
from ..game.rules import PUNTO_BANCO, Rules
from ..game.shoe import Shoe


@checked
def batch(
    shoes: Iterable[Shoe], bets: Bets = MAIN_BETS, *, rules: Rules = PUNTO_BANCO
) -> Iterator[dict[str, Odds]]:
    """What `odds` gives, for each shoe in turn, and far faster."""
    source = iter(shoes)
    for first in source:  # "all" is the bets that the first shoe can settle.
        yield from CompiledBets(find_bets(bets, first, rules), rules).batch(chain([first], source))
