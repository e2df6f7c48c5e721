"""This module gives the odds of each shoe in a file or a list, as a stream."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain, repeat
from typing import Any, Unpack

import numpy as np

from ..bets.bet import Bet
from ..bets.catalogue import MAIN_BETS, Bets
from ..bets.odds import Odds, ev_cell, figures
from ..bets.tables import BET, CARDS, FIGURES, assumptions, extra_fields, with_labels
from ..engine.kernel import whole_number_type
from ..engine.ways import Array
from ..errors import BaccaratError
from ..game.labelled import LabelledShoes, ShoeBlock, in_blocks
from ..game.rules import PUNTO_BANCO, Rules, longest_coup
from ..game.shoe import Shoe
from ..inputs import Payouts, RulesLike, as_bets, as_rules, check_stated, choose_bets
from ..inputs.shoes import Shoes, as_labelled_shoes
from ..output.model import DEFAULT_LAYOUT, Document, Layout, Table
from ..output.stream import ResultStream
from .compiled import CompiledBets

_Rows = Iterable[tuple[Any, ...]]


class Batch(ResultStream[dict[str, Odds]]):
    """This iterator is what `batch` returns. For each shoe it yields {bet name: odds}."""

    takes_fields = True

    def __init__(self, shoes: LabelledShoes, bets: list[Bet], rules: Rules) -> None:
        for block, _ in shoes.ahead(1):  # From now on, the file checks each row as it is read.
            block.check_settings(None, bets, rules)
        super().__init__(shoes.source)
        self.name, self.bets, self.rules = shoes.name, bets, rules
        self._compiled = CompiledBets(bets, rules)
        self._block: ShoeBlock | None = None

    def __next__(self) -> dict[str, Odds]:
        block, row = next(self.source)
        if block is not self._block:
            self._block, self._odds = block, self._odds_of_each(block.shoes[row:])
        return next(self._odds)

    def _odds_of_each(self, shoes: list[Shoe]) -> Iterator[dict[str, Odds]]:
        for shoe in shoes:
            check_stated(shoe, self.rules, self.bets)
        return self._compiled.odds_of_each(shoes)

    def document(self, layout: Layout = DEFAULT_LAYOUT) -> Document:
        labels, extras = list(self.first()[0].labels), extra_fields(layout.fields or ())
        rows = (self._rows(block, labels, extras) for block in in_blocks(self.source))
        columns = with_labels(labels, [CARDS, BET, *(FIGURES[name] for name in ("ev", *extras))])
        tables = [Table("odds", columns, chain.from_iterable(rows))]
        shoe, facts = f"each row of {self.name}", assumptions(self.rules, self.bets)
        return Document("Odds of each shoe", shoe, facts, tables, (), False)

    def _rows(self, block: ShoeBlock, headings: list[str], extras: list[str]) -> _Rows:
        """Return an output row for each bet on each shoe in `block`."""
        if block.labels.keys() != set(headings):
            raise BaccaratError("the `shoes` differ in their labels; give all the same ones")
        labels, counts = [block.labels[name] for name in headings], block.rows
        if isinstance(counts, list) or extras:
            return self._rows_from_odds(block, labels, extras)
        if not (lines := self._compiled.ways_on_counts(counts, block.detail)):
            return self._rows_from_odds(block, labels, extras)
        cards = counts.sum(axis=1).tolist()
        by_bet = [
            zip(*labels, cards, repeat(bet.name), _ev_cells(bet, ways))
            for bet, ways in zip(self.bets, lines, strict=True)
        ]
        return chain.from_iterable(zip(*by_bet, strict=True))

    def _rows_from_odds(
        self, block: ShoeBlock, labels: list[Sequence[str]], extras: list[str]
    ) -> _Rows:
        cards = [None if shoe.infinite else shoe.size for shoe in block.shoes]
        odds = self._odds_of_each(block.shoes)
        for *start, by_bet in zip(*labels, cards, odds, strict=False):
            for name, each in by_bet.items():
                yield *start, name, ev_cell(each), *figures(each, extras)


def _ev_cells(bet: Bet, ways: Array) -> Iterator[tuple[int, int]]:
    """Return the bet's expected value on each shoe, as (numerator, denominator).

    `ways` has a row for each shoe, which counts the deals that end in each of the bet's payouts.
    """
    gains, _, scale = bet._whole_gains
    deals = ways.sum(axis=1)
    number = whole_number_type(max(scale, *map(abs, gains)) * int(deals.max()))
    tops: Array = ways.astype(number, copy=False) @ np.array(gains, number)
    bottoms = deals.astype(number) * scale
    common = np.gcd(tops, bottoms)
    return zip((tops // common).tolist(), (bottoms // common).tolist(), strict=True)


def batch(
    shoes: Shoes,
    bets: Bets = MAIN_BETS,
    *,
    rules: RulesLike = PUNTO_BANCO,
    tens: str | None = None,
    columns: Mapping[str, str | int] | None = None,
    sheet: str | None = None,
    hidden_rows: str | None = None,
    **payouts: Unpack[Payouts],
) -> Batch:
    """Return an iterator over the odds of the `bets` on each of many shoes.

    It is far faster than calling `odds` for each. `shoes` is a file, a DataFrame, or an iterable of
    shoes or of counts by card. Columns that are not counts, such as an id, are copied to the
    result's rows. `bets="all"` leaves out the bets that need ranks or suits which the first shoe
    does not give. `tens`, `columns`, `sheet` and `hidden_rows` say how to read a file, as they do
    for `read_shoes`. `rules`, `commission`, `tie_pays`, `pays` and `meter` work as they do for
    `odds`.

    >>> [each["tie"].ev > 0 for each in batch("examples/compositions.csv", "tie", tie_pays=9)]
    [False, False, True]
    """
    bets, rules = as_bets(bets), as_rules(rules)
    given = as_labelled_shoes(
        shoes, longest_coup(rules), tens, columns=columns, sheet=sheet, hidden_rows=hidden_rows
    )
    return Batch(given, choose_bets(bets, given.first_shoe(), rules, **payouts), rules)
