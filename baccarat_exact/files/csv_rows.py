"""This module splits text into rows, at the separator that its header has."""

import csv
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain, islice

from ..errors import BaccaratError
from .cells import Row, holds_data, is_comment, is_filled, row_text
from .header import HEADER_ROWS, HEADER_TEXT, Headings, is_title
from .opening import InputFile

MAX_CELL = 1_000_000

_SEPARATORS = "\t;,|"


def csv_rows(file: InputFile, headings: Headings) -> Iterator[Row]:
    """Yield a text file's rows. The separator is the first that yields known headings."""
    if declared := re.fullmatch(r'(?i)"?sep=([^"\n])"?[\s,;]*', file.peek()):  # as Excel allows
        next(filter(str.strip, file))
        return _split(chain(["\n"], file), declared[1])
    lines: list[str] = []
    separator = None
    for line in islice(file, HEADER_ROWS):
        lines.append(line)
        separator = next(
            (x for x in _SEPARATORS if headings.find(_split_each([line], x)) is not None), None
        )
        if separator or sum(map(len, lines)) > HEADER_TEXT:
            break
        if file.is_paused() and any(
            headings.has_begun(_split_each(lines, x)) for x in _SEPARATORS + " "
        ):
            break
    file.unread(lines)
    return _split(file, separator or _other_separator(lines, headings))


def _other_separator(lines: list[str], headings: Headings) -> str | None:
    """Return the separator of a file in which no header was found, or None for one column."""
    if headings.kind.has_spaces and _has_spaced_header(lines, headings):
        return " "
    separator = None
    for line in filter(str.strip, lines):
        unquoted = re.sub('"[^"]*"', "", line)
        separator = next((sign for sign in _SEPARATORS if sign in unquoted), None)
        rows = [
            x
            for x in _split_each([line], separator)
            if is_filled(x) and not is_comment(row_text(x[1]))
        ]
        if rows and (not is_title(rows[0][1]) or headings.has_begun(rows)):
            break
    return separator or (" " if any(headings.numbered.values()) else None)


def _has_spaced_header(lines: list[str], headings: Headings) -> bool:
    """Return whether spaces separate headings, not the words of a title like "Cards dealt"."""
    rows = list(filter(is_filled, _split_each(lines, " ")))
    at = headings.find(rows)
    if at is None or len({len(cells) for _, cells in rows[at : at + 2]}) > 1:
        return False
    header = rows[at][1]
    return holds_data(header) or sum(map(headings.has_role, header)) > 1


def _split_each(lines: list[str], separator: str | None) -> list[Row]:
    """Split each line by itself, and pass over any that this separator cannot split."""
    rows: list[Row] = []
    for line in lines:
        with suppress(BaccaratError):
            rows += _split([line[:HEADER_TEXT]], separator)
    return rows


def _split(lines: Iterable[str], separator: str | None) -> Iterator[Row]:
    if separator is None:
        yield from enumerate(([line.replace('"', "").strip()] for line in lines), 1)
        return
    csv.field_size_limit(max(csv.field_size_limit(), MAX_CELL))
    lines = map(str.strip, lines) if separator == " " else lines
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    number = 0
    try:
        for number, cells in enumerate(reader, 1):
            yield number, [*map(str.strip, cells)]
    except csv.Error:
        raise BaccaratError(
            f"row {number + 1} has a stray quote, or a cell of over {MAX_CELL:,} characters; "
            "correct it"
        ) from None
