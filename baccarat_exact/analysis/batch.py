"""The odds of many shoes, as a stream."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import compress, islice

import numpy as np

from ..bets.bet import Bet
from ..bets.catalogue import MAIN_BETS, Bets, find_bets
from ..bets.odds import Odds, Terms
from ..bets.polynomials import detail_of_bet
from ..bets.ways import count_ways
from ..game.cards import Detail
from ..game.rules import PUNTO_BANCO, Rules, longest_coup
from ..game.shoe import Shoe, has_counts, pool, unidentified
from .arrays import compiled, compiled_averaging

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


def odds_by_bet(shoes: Sequence[Shoe], bets: Sequence[Bet], rules: Rules) -> list[Iterator[Odds]]:
    """For each bet, its odds on each shoe: by the kernel where it serves, else by recursion.

    The recursion runs only as a row is asked for, so that slow rows come out one by one.
    """

    def column(bet: Bet, served: list[bool], ways: Iterator[list[int]]) -> Iterator[Odds]:
        terms = Terms.of(bet)
        for shoe, is_served in zip(shoes, served, strict=True):
            yield Odds(terms, next(ways) if is_served else count_ways(bet, shoe, rules).lines)

    found: dict[Bet, Iterator[Odds]] = {}
    enough = longest_coup(rules)
    for detail in Detail:
        if group := tuple(bet for bet in bets if detail_of_bet(bet) == detail):
            served = [detail < Detail.SUIT and has_counts(shoe, detail, enough) for shoe in shoes]
            ways = _by_kernel(list(compress(shoes, served)), group, rules, detail)
            for bet, rows in zip(group, ways, strict=True):
                found[bet] = column(bet, served, iter(rows))
    return [found[bet] for bet in bets]


def _by_kernel(
    shoes: list[Shoe], bets: tuple[Bet, ...], rules: Rules, detail: Detail
) -> list[list[list[int]]]:
    """By bet, shoe and line, whole numbers in proportion to the chances."""
    if not shoes:
        return [[] for _ in bets]
    counts = np.array([pool(shoe, detail) for shoe in shoes])
    if detail == Detail.RANK and any(any(unidentified(shoe, detail)) for shoe in shoes):
        arrays = compiled_averaging(bets, rules)(counts, [shoe.values[0] for shoe in shoes])
    else:
        arrays = compiled(bets, rules, detail)(counts)
    return [array.tolist() for array in arrays]
