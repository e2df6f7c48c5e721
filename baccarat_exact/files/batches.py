"""This module reads a batch, which is a table with a shoe in each row or in each column."""

from collections.abc import Iterator, Sequence, Set
from itertools import chain, compress, groupby, islice, zip_longest
from operator import itemgetter
from typing import Unpack

import numpy as np

from ..arguments import Source, as_tens, as_whole
from ..engine.ways import Array
from ..errors import BaccaratError, located, note, quoted
from ..game.cards import ANY_TEN, KINDS, Detail, kind_of
from ..game.labelled import SHOES_AT_ONCE, LabelledShoes, ShoeBlock
from ..game.shoe import MAX_CARDS, of_kinds
from ..quantities import parse_count
from . import card_labels
from .cells import TOTALS, Row, is_number, is_total, is_total_row
from .header import HEADER_ROWS, TableKind, column_flag
from .opening import source_name
from .shoes import unknown_columns
from .table import InputTable, Reading, open_table

_CARDS = dict.fromkeys("a23456789tjqk0", "")
_ROLES = {"card": "card|rank", "value": "value|points", "total": "total(cards)?|cards", "label": ""}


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
    is_by_column = (reading.get("columns") or {}).get("card")

    def is_header(cells: list[str], roles: Set[str]) -> object:
        names_cards = card_labels.count_columns(cells) or roles & _CARDS.keys()
        return "card" in roles or (names_cards and not is_by_column)

    def blocks() -> Iterator[ShoeBlock]:
        with open_table(source, TableKind(_ROLES | _CARDS, is_header), **reading) as table:
            yield from _BatchReader(table, tens, least).blocks()

    return LabelledShoes(blocks(), source_name(source))


def _transposed(table: InputTable, rows: list[Row]) -> tuple[list[str], list[Row]]:
    """Transpose a table that has a shoe in each column, so that each shoe has a row."""
    card = table.columns["card"]
    if card_labels.count_columns(table.header) and "card" not in table.chosen:
        raise BaccaratError(
            "the headings could be cards, or the names of shoes; add "
            f"{column_flag('card', '')} if they are cards, or else {column_flag('card', card + 1)}"
        )
    for number, cells in rows:
        if not (card_labels.card_heading(cells[card]) or is_total(cells[card])):
            raise BaccaratError(f"row {number}: {quoted(cells[card])} is not a card; correct it")
    others = {at for role, at in table.columns.items() if role != "total"}
    others |= dict(table.setting_columns).keys()
    columns = enumerate(zip_longest(table.header, *(cells for _, cells in rows), fillvalue=""))
    shoes = [(at + 1, list(cells)) for at, cells in columns if at not in others and any(cells)]
    return ["name", *(cells[card] for _, cells in rows)], shoes


class _BatchReader:
    """This reads the shoes of a batch, once it has found the column that counts each card."""

    def __init__(self, table: InputTable, tens: str | None, least: int) -> None:
        self.table, self.least, self.shoe_in = table, least, "row"
        rows = table.rows(keep=is_total_row)
        first = list(islice(rows, HEADER_ROWS))
        roles = table.columns | {name: at for at, name in table.setting_columns}
        self.headings = table.header or [""] * (max(roles.values(), default=0) + 1)
        if "card" in roles:
            self.headings, first = _transposed(table, first)
            totals = [at for at, heading in enumerate(self.headings) if is_total(heading)]
            roles = {"total": totals[-1]} if totals and "total" not in table.chosen else {}
            self.shoe_in = "column"
        self.rows, self.roles = chain(first, rows), roles
        self._find_cards(tens, first)
        self.labels: dict[str, int] = {}
        for at, heading in enumerate(self.headings if self.shoe_in == "row" else ["name"]):
            if at not in self.cards and (heading or any(cells[at] for _, cells in first)):
                name = heading or f"column_{at + 1}"
                self.labels[f"{name}_{at + 1}" if name in self.labels else name] = at
        self.parsed = {str(count): count for count in range(1_000)}  # This caches `_parse`.
        self.sums = np.zeros(len(self.cards), np.int64)

    def _find_cards(self, tens: str | None, first: list[Row]) -> None:
        """Give each column of counts its card, and refuse other columns that may be counts."""
        unknown = [
            at
            for at, heading in enumerate(self.headings)
            if at not in self.roles.values() and heading.lower() not in self.table.chosen
        ]
        named = {at: card_labels.card_heading(self.headings[at]) or "" for at in unknown}
        named |= {at: role for role, at in self.roles.items() if role in _CARDS}
        if not (labels := card_labels.without_faces({at: x for at, x in named.items() if x})):
            raise BaccaratError(
                "no header labels the counts; give each card a column, like A,2,3,4,5,6,7,8,9,T, "
                "or if each column is a shoe, head the column of cards with the word card"
            )
        cards = card_labels.cards_of_labels(list(labels.values()), tens)
        self.cards, last = dict(zip(labels, cards, strict=True)), max(labels)
        if self.shoe_in == "row" and (missing := card_labels.unnamed(cards)):
            beside = range(min(labels) - 1, last + 2)
            for at in unknown_columns(self.table):
                if at in beside and named.get(at) == "" and any(is_number(x[at]) for _, x in first):
                    raise BaccaratError(
                        f"no column counts {missing[0]}, and column {at + 1}, "
                        f"{quoted(self.headings[at])}, could; give every card a column, "
                        f"or add {column_flag('label', at + 1)}"
                    )
        others = [at for at in unknown if at > min(labels) and self.headings[at] and not named[at]]
        names = ", ".join(quoted(self.headings[at]) for at in others[:10])
        may_lack_faces = self.cards[last] == ANY_TEN and labels[last].upper() in ("10", "T")
        if may_lack_faces and not tens and others[:3] == [last + 1, last + 2, last + 3]:
            raise BaccaratError(f'{names} could be J, Q and K; head them so, or add `tens="value"`')
        if others:
            note(f"columns that name no card are left out of the counts: {names}")

    def blocks(self) -> Iterator[ShoeBlock]:
        detail = min(card.detail for card in self.cards.values())
        kinds = [kind_of(card, detail) for card in self.cards.values()]
        to_kinds, has_shoes = np.eye(len(KINDS[detail]), dtype=np.int64)[kinds], False
        for rows in self._rows_of_shoes():
            columns = list(zip(*map(itemgetter(1), rows), strict=False))
            counts, has_shoes = self._counts(rows, columns), True
            self.sums += counts.sum(axis=0)
            card_labels.refuse_column_numbers([self.headings[x] for x in self.cards], [*self.sums])
            labels = {name: columns[at] for name, at in self.labels.items()}
            yield ShoeBlock(labels, counts @ to_kinds, detail, self.table.stated.check)
        if not has_shoes:
            raise BaccaratError(f"there are no shoes; add a {self.shoe_in} for each")

    def _rows_of_shoes(self) -> Iterator[list[Row]]:
        """Yield the rows a few thousand at a time, and check any Total rows between them."""
        places = list(self.labels.values()) or [0]

        def is_labelled_total(row: Row) -> bool:
            return any(is_total(row[1][at]) for at in places)

        while rows := list(islice(self.rows, SHOES_AT_ONCE)):
            labels = " ".join([cells[at] for at in places for _, cells in rows]).lower()
            if not any(word in labels for word in TOTALS):  # This is quicker than the test below.
                yield rows
                continue
            for are_totals, some in groupby(rows, is_labelled_total):
                if are_totals:
                    for number, cells in some:
                        self._check_total(number, cells)
                else:
                    yield list(some)

    def _counts(self, rows: list[Row], columns: Sequence[Sequence[str]]) -> Array:
        """Return the rows' counts as an array, and refuse a shoe of the wrong size."""
        texts = chain.from_iterable(columns[at] for at in self.cards)
        try:
            counts = np.fromiter(map(self.parsed.__getitem__, texts), np.int64)
            counts = counts.reshape(len(self.cards), -1).T
        except KeyError:
            counts = np.array([[self._parse(*row, at) for at in self.cards] for row in rows])
        sizes = counts.sum(axis=1)
        decks = next((x.value for x in self.table.stated.settings if x.name == "decks"), "")
        states_size = decks or self.roles.keys() & {"total", "decks"}
        if states_size or sizes.min() < self.least or sizes.max() > MAX_CARDS:
            for row, size in zip(rows, sizes.tolist(), strict=True):
                self._check_size(*row, size, decks)
        return counts

    def _parse(self, number: int, cells: list[str], at: int) -> int:
        if cells[at] not in self.parsed:
            if len(self.parsed) > 10_000:
                self.parsed.clear()
            hint = f" (if it is not a shoe, add {column_flag('label', number)})"
            hint = hint if self.shoe_in == "column" else ""
            with located(f"{self.shoe_in} {number}{hint}, count of {quoted(self.headings[at])}"):
                self.parsed[cells[at]] = parse_count(cells[at])
        return self.parsed[cells[at]]

    def _check_size(self, number: int, cells: list[str], size: int, decks: str) -> None:
        """Refuse a shoe whose size is out of range, or contradicts its Total or decks column."""
        place, total = f"{self.shoe_in} {number}", self.roles.get("total")
        if not self.least <= size <= MAX_CARDS:
            with located(place):
                of_kinds(Detail.VALUE, (size,), self.least)  # This raises the usual error.
        fault = f"{place} holds {size} cards, but states %s; correct it, or set it aside with %s"
        if total is not None and cells[total] and self._parse(number, cells, total) != size:
            raise BaccaratError(fault % (f"a total of {cells[total]}", column_flag("total", "")))
        decks = cells[self.roles["decks"]] if "decks" in self.roles else decks
        if decks.isdecimal() and size // 52 > int(decks[:9]):
            raise BaccaratError(fault % (f"decks as {decks}", column_flag("decks", "")))

    def _check_total(self, number: int, cells: list[str]) -> None:
        """Check that a Total row is the sum of the shoes above it, and leave it out."""
        filled = [bool(cells[at]) and not is_total(cells[at]) for at in self.cards]
        stated = [self._parse(number, cells, at) for at in compress(self.cards, filled)]
        if stated != self.sums[filled].tolist():
            raise BaccaratError(
                f"{self.shoe_in} {number} is a total, but the counts before it add up to "
                f"{', '.join(map(str, self.sums))}; delete it, or rename it if it is a shoe"
            )
        if self.shoe_in == "row":
            self.table.leave_out((number, cells))
        else:
            note(f"column {number} is a total, and is left out")
