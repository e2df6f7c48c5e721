"""The odds of many shoes, as a stream."""

from collections.abc import Iterator
from itertools import chain, tee
from operator import itemgetter
from typing import cast

from ..bets.arguments import Labelled, LabelledShoes, Shoes, checked
from ..bets.catalogue import MAIN_BETS, Bets, find_bets
from ..bets.odds import Odds
from ..game.rules import PUNTO_BANCO, Rules
from ..output.result import Result, Stream, with_setting
from .compiled import CompiledBets, odds_of_each


class Batch(Stream[dict[str, Odds]], Result):
    """The odds of each shoe in turn. Its `source` has each beside the shoe and its labels."""

    rules: Rules
    name: str
    """Where the shoes come from."""

    def __next__(self) -> dict[str, Odds]:
        return next(self.source)[1]  # type: ignore[no-any-return]


@checked
def batch(shoes: Shoes, bets: Bets = MAIN_BETS, *, rules: Rules = PUNTO_BANCO) -> Batch:
    """What `odds` gives, for each shoe in turn, and far faster.

    The labels in a file of shoes, or from `read_shoes`, are carried into the result's rows.
    """
    given = cast(LabelledShoes, shoes)
    found = Batch(chain.from_iterable(_priced(given, bets, rules)))
    return with_setting(found, rules=rules, name=given.name)


def _priced(
    shoes: LabelledShoes, bets: Bets, rules: Rules
) -> Iterator[Iterator[tuple[Labelled, dict[str, Odds]]]]:
    """All the rows in one piece, so that nothing is read early and no row passes through here."""
    for first in shoes.source:  # "all" is the bets that the first shoe can settle.
        compiled = CompiledBets(find_bets(bets, first[1], rules), rules)
        labelled, ahead = tee(chain([first], shoes.source))
        yield zip(labelled, odds_of_each(compiled, map(itemgetter(1), ahead)), strict=False)
