"""This module reads any table, whether it is CSV, JSON, xlsx or a pandas DataFrame."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from itertools import chain, islice, takewhile
from operator import length_hint
from typing import Any, TypedDict, Unpack

from ..arguments import Source
from ..errors import BaccaratError, located, note, one_of, quoted
from ..game.cards import suit_named
from .card_labels import card_heading
from .cells import TOTALS, MergedText, Row, cell_text, holds_data, is_comment, is_filled, row_text
from .csv_rows import csv_rows
from .header import HEADER_ROWS, HEADER_TEXT, Headings, TableKind, join_headings, number_merged
from .json_rows import json_rows, spread_objects
from .opening import InputFile, open_file, source_name
from .stated import Stated, StatedSetting, setting_named, settings_in_title

MAX_COLUMNS = 16_384
MAX_QUOTED = 10
"""This many of the rows that are left out are quoted in notes, and the rest are counted."""


class Reading(TypedDict, total=False):
    """These are the options for reading a table, which every `read_*` function takes."""

    columns: Mapping[str, str | int] | None
    """This gives a role its heading, its column's number from 1, or "" for no column."""
    sheet: str | None
    hidden_rows: str | None
    """This is "read" or "skip", and a workbook with hidden rows needs it."""


@contextmanager
def open_table(
    source: Source, kind: TableKind, **reading: Unpack[Reading]
) -> Iterator["InputTable"]:
    """Open a table and find its header.

    Errors raised in the `with` block are prefixed with the file's name.
    """
    if unknown := reading.keys() - Reading.__annotations__:
        raise TypeError(f"unexpected keyword argument {unknown.pop()!r}")
    headings, name = Headings(kind, reading.get("columns") or {}), source_name(source)
    if hidden_rows := reading.get("hidden_rows"):
        one_of(hidden_rows, ("read", "skip"), "choice for hidden rows")
    if hasattr(source, "columns"):
        with located(name):
            yield InputTable(name, _frame_rows(source), headings)
        return
    with open_file(source, lambda word: headings.has_role(word) or kind.is_data([word])) as file:
        file.is_live = kind.is_live
        try:
            if file.is_workbook:
                rows = _sheet_rows(file, headings, reading.get("sheet"), hidden_rows)
                yield InputTable(name, rows, headings, is_sheet=True)
            elif re.match(r'\s*(\{|\[\s*([\[{"]|$))', file.peek()):
                yield InputTable(name, json_rows(file, headings.has_role), headings, file)
            else:
                yield InputTable(name, csv_rows(file, headings), headings, file)
        except RecursionError:
            raise BaccaratError("the JSON nests too deeply; give a flat table") from None


class InputTable:
    """This is an open table, whose header has been found and whose rows can be read once."""

    def __init__(
        self,
        name: str,
        rows: Iterable[Row],
        headings: Headings,
        file: InputFile | None = None,
        is_sheet: bool = False,
    ) -> None:
        self.name, self.chosen, self.stated = name, headings.chosen, Stated()
        self._file, self._kind, self._is_sheet, self.left_out = file, headings.kind, is_sheet, 0
        first, at, rows = _find_header(filter(is_filled, rows), headings, file)
        self.header = [] if at is None else number_merged(first[at][1])
        """The headings are empty if the file has no header."""
        self.columns = headings.columns(self.header)
        """This gives the index of each role's column."""
        self.titles = first[: at or 0]
        if at is None and headings.numbered and headings.has_begun(first):
            self.titles = list(takewhile(lambda row: not headings.kind.is_data(row[1]), first))
        self._read_ahead = iter(first[len(self.titles) + (at is not None) :])
        self._rows = chain(self._read_ahead, rows)
        self.setting_columns = self._find_settings()
        for row in self.titles:
            self.leave_out(row)

    def __iter__(self) -> Iterator[Row]:
        return self.rows()

    def rows(self, keep: Callable[[list[str]], object] = lambda cells: False) -> Iterator[Row]:
        """Yield the rows of data, with their cells stripped and padded to the header's width.

        Comments, totals and repeated headers are left out, and a row wider than the header is
        refused. A comment, a total or a wide row is yielded after all if `keep(cells)` is true.
        """
        header, width = self.header, len(self.header) or max(self.columns.values(), default=-1) + 1
        start = next(filter(None, header), "").lower()
        for number, cells in self._rows:
            if len(cells) != width:
                cells = _resized(cells, width)
            first = cells[0] or next(filter(None, cells))
            word = first.lower()
            if word == start and row_text(cells).lower() == row_text(header).lower():
                self.leave_out((number, cells))
            elif first[0] == "#" and is_comment(first):
                if keep(cells):
                    yield number, cells
                else:
                    self.leave_out((number, cells))
            elif word.rstrip(": ") in TOTALS and not keep(cells):
                self.leave_out((number, cells))
            elif header and len(cells) > width and not keep(cells):
                raise BaccaratError(
                    f"row {number} has more cells than the header; give each column a heading, "
                    "and put quotes around a cell that holds the separator"
                )
            else:
                if self._is_sheet and MergedText in map(type, cells):
                    cells = self._check_merged(number, cells)
                for at, name in self.setting_columns:
                    self.stated.add(StatedSetting(name, cells[at], self.name))
                yield number, cells
        if self.left_out > MAX_QUOTED:
            note(f"{self.left_out - MAX_QUOTED:,} more rows that hold no data are left out")

    def is_paused(self) -> bool:
        """Return whether reading the next row would block, waiting for a pipe or a terminal."""
        return bool(self._file and not length_hint(self._read_ahead) and self._file.is_paused())

    def leave_out(self, row: Row) -> None:
        """Tell the user that a row is skipped, and record any setting in it, like "Decks: 6"."""
        text = row_text(row[1])
        for name, value in settings_in_title(text) or settings_in_title(";".join(row[1])):
            if name not in self.chosen:
                self.stated.add(StatedSetting(name, value, self.name))
        self.left_out += 1
        if self.left_out <= MAX_QUOTED:
            note(f"row {row[0]} is left out: {quoted(text)}")

    def note_unused(self, used: Iterable[int] = ()) -> None:
        """Tell the user which columns are ignored.

        `used` lists the indexes of any further columns that the caller reads.
        """
        taken = {*self.columns.values(), *dict(self.setting_columns), *used}
        if unused := [quoted(x) for at, x in enumerate(self.header) if x and at not in taken]:
            note(f"columns that are left out: {', '.join(unused[:10])}")

    def read_as(self, kind: TableKind) -> "InputTable":
        """Return a new table that interprets the same header and unread rows as another `kind`.

        This is used when a file opened as a list of cards turns out to be a hand log.
        """
        columns = {
            role: x for role, x in self.chosen.items() if role in kind.roles or setting_named(role)
        }
        rows = chain([(0, self.header)], self._rows)
        table = InputTable(self.name, rows, Headings(kind, columns), is_sheet=self._is_sheet)
        table.stated = self.stated
        return table

    def _find_settings(self) -> list[tuple[int, str]]:
        named = [(at, role) for role, at in self.columns.items() if role not in self._kind.roles]
        for at, name in enumerate(map(setting_named, self.header)):
            if name and name not in self.chosen and at not in self.columns.values():
                named.append((at, name))
        return named

    def _check_merged(self, number: int, cells: list[str]) -> list[str]:
        """Return a row's cells, after refusing any merged cell that holds a count, amount or card.

        A merged label, such as a shoe's name, is allowed and applies to every cell that it covers.
        """
        merged = [at for at, cell in enumerate(cells) if cell and isinstance(cell, MergedText)]
        if len({*cells} - {""}) == 1 and row_text(cells) and not holds_data(cells):
            # Words across the row, such as "Shuffle", are the same as in a single cell.
            return ["" if at in merged else cell for at, cell in enumerate(cells)]
        roles = {at: role for role, at in self.columns.items() if role in self._kind.roles}
        for at in merged:
            heading = "".join(self.header[at : at + 1])
            if at in roles:
                is_counted = roles[at] not in self._kind.labels
            else:
                may_count = not heading or card_heading(heading) or suit_named(heading)
                is_counted = bool(may_count) and holds_data([cells[at]])
            if is_counted:
                raise BaccaratError(
                    f"row {number}: {quoted(cells[at])} is merged over several cells, so it could "
                    "count once or in each; unmerge the cells, and fill in each"
                )
        return cells


def _resized(cells: list[str], width: int) -> list[str]:
    """Pad a row to this width, or drop the empty cells that go beyond it."""
    end = len(cells)
    while end > width and not cells[end - 1]:
        end -= 1
    return cells[:end] + [""] * (width - end)


def _find_header(
    rows: Iterator[Row], headings: Headings, file: InputFile | None
) -> tuple[list[Row], int | None, Iterator[Row]]:
    """Search for the header row, and return (rows read, header index, unread rows).

    The index refers to the list of rows read, and is None if there is no header.
    """
    first = _first_rows(rows, headings, file)
    at = headings.find(first, min_cells=1)
    if first and first[0][0] == 0 and headings.kind.has_any_keys:
        return first, 0, rows
    if at is None:
        with_json = (i for i, (_, cells) in enumerate(first) if any(x[:2] == '{"' for x in cells))
        if above := range(next(with_json, 0)):  # The headings may be inside cells that hold JSON.
            top = max(above, key=lambda i: sum(map(bool, first[i][1])))
            below = chain(first[top + 1 :], rows)
            rows = spread_objects(first[top][1], below, file, headings.has_role)
            first[top:] = [next(rows)]
            at = headings.find(first, min_cells=1)
    elif number_merged(upper := first[at][1]) != upper:
        first += islice(rows, 1)
        for number, lower in first[at + 1 : at + 2]:
            if joined := join_headings(upper, lower):
                first[at : at + 2] = [(number, lower if headings.is_header(lower) else joined)]
    return first, at, rows


def _first_rows(rows: Iterator[Row], headings: Headings, file: InputFile | None) -> list[Row]:
    """Read and return the rows up to and including the header.

    Reading stops early after `HEADER_ROWS` rows or `HEADER_TEXT` characters, or if live input would
    block after data has begun.
    """
    first: list[Row] = []
    characters = 0
    for row in islice(rows, HEADER_ROWS):
        if len(row[1]) > MAX_COLUMNS:
            raise BaccaratError(f"row {row[0]} is too wide; the limit is {MAX_COLUMNS:,} columns")
        first.append(row)
        characters += len(row_text(row[1]))
        if headings.find([row]) is not None or characters > HEADER_TEXT:
            break
        if file and file.is_paused() and headings.has_begun(first):
            break
    return first


def _sheet_rows(
    file: InputFile, headings: Headings, sheet: str | None, hidden_rows: str | None
) -> Iterator[Row]:
    """Return the rows of the workbook's sheet named `sheet`, or choose a sheet if that is None.

    A sheet with a header is preferred, then a sheet with data, then any non-empty sheet. The
    workbook is refused if several sheets qualify equally.
    """
    from .sheets import Workbook

    book = Workbook(file.chunks)
    names = book.sheet_names(sheet)
    if len(names) > 1:
        first = {x: list(islice(filter(is_filled, book.preview(x)), HEADER_ROWS)) for x in names}
        filled = [name for name in names if first[name]]
        headed = [x for x in filled if headings.find(first[x], min_cells=1) is not None]
        names = headed or [x for x in filled if headings.has_begun(first[x])] or filled
        if len(names) > 1:
            choices = ", ".join(map(quoted, names))
            raise BaccaratError(f"several sheets could be meant; name one with `sheet`: {choices}")
        if others := [name for name in filled if name not in names]:
            note(f"sheets that are left out: {', '.join(map(quoted, others))}")
    return book.rows(names[0], hidden_rows) if names else iter(())


def _frame_rows(frame: Any) -> Iterator[Row]:
    """Yield a DataFrame's header and rows. The index is included unless it is an unnamed range."""
    has_labels = frame.index.name is not None or not hasattr(frame.index, "start")
    labels = [name or "label" for name in frame.index.names] if has_labels else []
    yield 0, list(map(cell_text, [*labels, *frame.columns]))
    values = frame.astype(object).where(frame.notna(), None)
    for number, (index, *cells) in enumerate(values.itertuples(name=None), 1):
        keys = index if len(labels) > 1 else [index][: len(labels)]
        yield number, list(map(cell_text, [*keys, *cells]))
