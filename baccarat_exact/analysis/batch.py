"""The odds of many shoes, as a stream."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

import numpy as np

from ..bets.bet import Bet
from ..bets.catalogue import MAIN_BETS, Bets, find_bets
from ..bets.polynomials import detail_of_bet
from ..bets.ways import count_ways
from ..cards import Detail
from ..rules import PUNTO_BANCO, Rules, longest_coup
from ..shoe import Shoe, pool, settles
from .arrays import compiled
from .odds import Odds, Terms

ROWS_AT_ONCE = 3072


def batch(
    shoes: Iterable[Shoe], bets: Bets = MAIN_BETS, *, rules: Rules = PUNTO_BANCO
) -> Iterator[dict[str, Odds]]:
    """What `odds` gives, for each shoe in turn, and far faster for bets on values and ranks."""
    chosen, source = find_bets(bets), iter(shoes)
    names = [bet.name for bet in chosen]
    while chunk := list(islice(source, ROWS_AT_ONCE)):
        for row in zip(*odds_by_bet(chunk, chosen, rules), strict=True):
            yield dict(zip(names, row, strict=True))


def odds_by_bet(shoes: Sequence[Shoe], bets: Sequence[Bet], rules: Rules) -> list[list[Odds]]:
    """For each bet, its odds on each shoe: by the kernel where it serves, else by recursion."""
    found: dict[Bet, list[Odds]] = {}
    enough = longest_coup(rules)
    for detail in Detail:
        group = tuple(bet for bet in bets if detail_of_bet(bet) == detail)
        if not group:
            continue
        fast = [detail < Detail.SUIT and settles(shoe, detail, enough) for shoe in shoes]
        counts = [pool(shoe, detail) for shoe, is_fast in zip(shoes, fast, strict=True) if is_fast]
        arrays = compiled(group, rules, detail)(np.array(counts)) if counts else []
        for index, bet in enumerate(group):
            terms, rows = Terms.of(bet), iter(arrays[index].tolist() if counts else ())
            found[bet] = [
                Odds(terms, next(rows) if is_fast else count_ways(bet, shoe, rules).lines)
                for shoe, is_fast in zip(shoes, fast, strict=True)
            ]
    return [found[bet] for bet in bets]
