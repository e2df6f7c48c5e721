"""The odds of many shoes, as a stream."""

from collections.abc import Iterator
from itertools import chain, tee
from operator import itemgetter
from typing import Any

from ..bets.catalogue import MAIN_BETS, Bets, find_bets
from ..bets.odds import Odds, ev_ratio, figures
from ..bets.tables import BET, CARDS, FIGURES, assumptions, extra_fields, with_labels
from ..errors import BaccaratError
from ..files.settings import assumed_of, in_agreement
from ..game.labelled import Labelled, LabelledShoes
from ..game.rules import PUNTO_BANCO, Rules
from ..inputs import RulesLike, as_bets, as_rules
from ..inputs.shoes import Shoes, as_labelled_shoes
from ..output.model import AS_USUAL, Asked, Document, Table
from ..output.result import with_setting
from ..output.stream import ResultStream
from .compiled import CompiledBets, odds_of_each


class Batch(ResultStream[dict[str, Odds]]):
    """The odds of each shoe in turn. Its `source` has each beside the shoe and its labels."""

    rules: Rules
    name: str
    """Where the shoes come from."""
    _heeds = ("fields",)

    def __next__(self) -> dict[str, Odds]:
        return next(self.source)[1]  # type: ignore[no-any-return]

    def document(self, asked: Asked = AS_USUAL) -> Document:
        (labels, _), first = self.first()
        bets, extras = [each.bet for each in first.values()], extra_fields(asked.fields or ())

        def lines() -> Iterator[tuple[Any, ...]]:
            for (labelled, shoe), found in self.source:
                if labelled.keys() != labels.keys():
                    raise BaccaratError(
                        "the `shoes` differ in their labels; give all the same ones"
                    )
                start = (*map(labelled.get, labels), None if shoe.infinite else sum(shoe.values))
                for name, each in found.items():
                    line = (*start, name, ev_ratio(each))
                    yield (*line, *figures(each, extras)) if extras else line

        columns = with_labels(labels, [CARDS, BET, *(FIGURES[name] for name in ("ev", *extras))])
        tables = [Table("odds", columns, lines())]
        shoe, facts = f"each row of {self.name}", assumptions(self.rules, bets)
        return Document("Odds of each shoe", shoe, facts, tables, (), False)


def batch(shoes: Shoes, bets: Bets = MAIN_BETS, *, rules: RulesLike = PUNTO_BANCO) -> Batch:
    """What `odds` gives, for each shoe in turn, and far faster.

    The labels in a file of shoes, or from `read_shoes`, are carried into the result's rows.
    """
    bets, rules = as_bets(bets), as_rules(rules)
    given = as_labelled_shoes(shoes)
    found = Batch(chain.from_iterable(_priced(given, bets, rules)))
    return with_setting(found, rules=rules, name=given.name)


def _priced(
    shoes: LabelledShoes, bets: Bets, rules: Rules
) -> Iterator[Iterator[tuple[Labelled, dict[str, Odds]]]]:
    """All the rows in one piece, so that nothing is read early and no row passes through here."""
    for first in shoes.source:  # "all" is the bets that the first shoe can settle.
        chosen = find_bets(bets, first[1], rules)
        compiled = CompiledBets(chosen, rules)
        labelled, ahead = tee(in_agreement(first, shoes, assumed_of(chosen, rules)))
        yield zip(labelled, odds_of_each(compiled, map(itemgetter(1), ahead)), strict=False)
