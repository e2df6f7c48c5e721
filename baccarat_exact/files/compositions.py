"""This module reads a batch, which is a table with a shoe in each row or in each column."""

from collections.abc import Iterator
from itertools import compress, islice
from typing import Unpack

import numpy as np

from ..arguments import Source, as_tens, as_whole
from ..engine.kernel import Array
from ..errors import BaccaratError, located, note, quoted
from ..game.cards import DECK, KINDS, Detail, kind_of
from ..game.labelled import SHOES_AT_ONCE, LabelledShoes, ShoeBlock
from ..game.shoe import of_kinds
from ..quantities import parse_count
from .batch_header import batch_kind, find_layout
from .card_labels import refuse_column_numbers
from .cells import is_total
from .header import column_flag
from .opening import source_name
from .stated import check_settings
from .table import Reading, Table, open_table

_MAX_PARSED = 10_000


def read_shoes(
    source: Source, *, tens: str | None = None, least: int = 0, **reading: Unpack[Reading]
) -> LabelledShoes:
    """Return a stream of the labels and the shoe in each row, or each column, of a table.

    `tens` is "rank" or "value", and says what T means. A shoe with fewer than `least` cards is
    refused. `columns` names columns, like {"A": "aces"}, `sheet` names a workbook's sheet, and
    `hidden_rows` is "read" or "skip". The payouts that a file states are checked by `batch`.

    >>> [(labels["name"], shoe.size) for labels, shoe in read_shoes("examples/compositions.csv")]
    [('fresh', 416), ('halfway', 208), ('late', 22)]
    """
    tens, least = as_tens(tens), as_whole("least", least, 0)

    def blocks() -> Iterator[ShoeBlock]:
        with open_table(source, batch_kind(reading.get("columns") or {}), **reading) as table:
            yield from _BatchReader(table, tens, least).blocks()

    return LabelledShoes(blocks(), source_name(source))


class _BatchReader:
    def __init__(self, table: Table, tens: str | None, least: int) -> None:
        self.table, self.least, self.layout = table, least, find_layout(table, tens)
        self.detail = min(card.detail for card in self.layout.cards.values())
        self.parsed: dict[str, int] = {}  # A batch has few different counts.
        self.largest: dict[str | None, int] = {}  # This is the largest shoe so far, by its decks.
        self.counts: list[int] = []  # These are the counts in the present block, row after row.
        self.sums = self.sums_at_total = np.zeros(len(self.layout.cards), np.int64)

    def blocks(self) -> Iterator[ShoeBlock]:
        layout, kinds = self.layout, KINDS[self.detail]
        to_kinds = np.eye(len(kinds), dtype=np.int64)[
            [kind_of(card, self.detail) for card in layout.cards.values()]
        ]
        rows = self._read_rows()
        if not (labels := list(islice(rows, SHOES_AT_ONCE))):
            raise BaccaratError(f"there are no shoes; add a {layout.shoe_in} for each")
        while labels:
            counts = self._block_counts()
            self.counts, self.sums = [], self.sums + counts.sum(axis=0)
            refuse_column_numbers([layout.headings[at] for at in layout.cards], self.sums.tolist())
            columns = dict(zip(layout.labels, zip(*labels, strict=True), strict=True))
            yield ShoeBlock(columns, counts @ to_kinds, self.detail, self.table.stated.check)
            labels = list(islice(rows, SHOES_AT_ONCE))

    def _block_counts(self) -> Array:
        return np.fromiter(self.counts, np.int64).reshape(-1, len(self.layout.cards))

    def _read_rows(self) -> Iterator[list[str]]:
        """Yield the labels of each shoe, and add its counts to the present block."""
        layout, parsed, total = self.layout, self.parsed, self.layout.total
        places, label_places = list(layout.cards), list(layout.labels.values())
        for number, cells in layout.rows:
            labels = [cells[at] for at in label_places]
            if any(map(is_total, labels or cells[:1])):
                self._check_total(number, cells)
                continue
            try:
                counts = [parsed[cells[at]] for at in places]
            except KeyError:
                counts = [self._parse(number, cells, at) for at in places]
            size, decks = sum(counts), None if layout.decks is None else cells[layout.decks]
            if not self.least <= size <= self.largest.get(decks, len(DECK)):
                self._check_size(number, size, decks)
            if total is not None and cells[total] and self._parse(number, cells, total) != size:
                raise BaccaratError(
                    f"{layout.shoe_in} {number} has a total of {cells[total]}, but its counts add "
                    f"up to {size}; correct it, or set it aside with {column_flag('total', '')}"
                )
            self.counts += counts
            yield labels

    def _parse(self, number: int, cells: list[str], at: int) -> int:
        if (text := cells[at]) not in self.parsed:
            if len(self.parsed) > _MAX_PARSED:
                self.parsed.clear()
            heading = quoted(self.layout.headings[at] or at + 1)
            with located(f"{self.layout.shoe_in} {number}, the count for {heading}"):
                self.parsed[text] = parse_count(text)
        return self.parsed[text]

    def _check_size(self, number: int, size: int, decks: str | None) -> None:
        """Refuse a shoe that is too small, or too large for the decks that are stated for it."""
        stated = [each for each in self.table.stated.settings if each.name == "decks"]
        with located(f"{self.layout.shoe_in} {number}"):
            shoe = of_kinds(Detail.VALUE, (size, *[0] * 9), self.least)
            check_settings([each for each in stated if decks in (None, each.value)], shoe)
        self.largest[decks] = size

    def _check_total(self, number: int, cells: list[str]) -> None:
        """Leave out a total, which must add up all the shoes so far, or those since a total."""
        sums = self.sums + self._block_counts().sum(axis=0)
        filled = [bool(cells[at]) and not is_total(cells[at]) for at in self.layout.cards]
        stated = [self._parse(number, cells, at) for at in compress(self.layout.cards, filled)]
        if stated not in (sums[filled].tolist(), (sums - self.sums_at_total)[filled].tolist()):
            raise BaccaratError(
                f"{self.layout.shoe_in} {number} is a total, but the counts before it add up to "
                f"{', '.join(map(str, sums))}; correct it, or rename it if it is a shoe"
            )
        self.sums_at_total = sums
        if self.layout.shoe_in == "row":
            self.table.leave_out((number, cells))
        else:
            note(f"column {number} is a total, and is left out")
