"""A result as a file, as rows for pandas, and as a table to read."""

import io
import os
import sys
from collections.abc import Callable, Iterable, Mapping
from copy import copy
from typing import IO, Any, TextIO

from ..bets.arguments import checked
from ..bets.bet import Bet
from ..errors import BaccaratError, located, one_of
from .documents import Fields, document_of
from .fields import Field, Form, fields_of, spelled_rows
from .files import FORMATS, any_number_of_digits, format_for, replacing, write
from .for_readers import write_text
from .html import write_html
from .model import Document, Kind, Style, parse_digits
from .result import NothingToShow, Result, Stream

SHOWN_OF_A_STREAM = 10

_WHOLE = Kind.INTEGER, Kind.COUNT


@checked
def export(
    result: Result | Iterable[Result] | Mapping[str, Bet],
    target: str | os.PathLike[str] | IO[str] | IO[bytes],
    *,
    format: str | None = None,
    show: str | None = None,
    sort: str | None = None,
    digits: int | None = None,
    exact: bool = False,
    fields: str | Iterable[str] | None = None,
) -> None:
    """Write a result to a path or an open stream, byte for byte as its command would.

    `format` is "table", "csv", "json", "markdown", "latex" or "xlsx"; without it, the file's ending
    decides. A path is replaced whole or not at all. `show` names one of the result's tables, and
    `sort` a field, after a minus sign for the largest first. `digits` is the number of decimals,
    `exact` adds fractions to the formats for reading, and `fields` chooses figures of odds.

    A list of what `odds` or `formula` gives is written as one table. A stream is used up.
    """
    target = sys.stdout if target == "-" else target
    if format is None:
        name = target if isinstance(target, str | os.PathLike) else getattr(target, "name", "")
        format = format_for(str(name))
    one_of(format, FORMATS, "format")
    with located("`digits`"):
        style = Style(None if digits is None else parse_digits(digits), exact)
    document = document_of(result, style, show, sort, fields)
    if isinstance(target, str | os.PathLike):
        with replacing(target) as file:
            write(document, format, style, file)
    elif format == "xlsx" and hasattr(target, "encoding"):
        raise BaccaratError('xlsx is not text; give `target` as a path, or open it with "wb"')
    else:
        write(document, format, style, target)


@checked
@any_number_of_digits()
def rows_of(
    result: Result, show: str | None = None, sort: str | None = None, fields: Fields = None
) -> list[dict[str, Any]]:
    document = document_of(result, Style(), show, sort, fields)
    table = document.tables[0]

    def reader(field: Field) -> Callable[[str], object]:
        if field.form is Form.FLAG:
            return "true".__eq__
        if field.form is not Form.LABEL and table.columns[field.place].kind in _WHOLE:
            return int
        return float if field.form is Form.NUMBER else str

    every = fields_of(table, document, None)
    readers = [(field.name, reader(field)) for field in every]
    return [
        {
            name: read(text) if text else None
            for (name, read), text in zip(readers, row, strict=True)
        }
        for row in spelled_rows(table, every)
    ]


def as_text(result: Result) -> str | None:
    return _shown(result, write_text)


def as_html(result: Result) -> str | None:
    return _shown(result, write_html)


@any_number_of_digits()
def _shown(result: Result, writer: Callable[[Document, Style, TextIO], None]) -> str | None:
    try:
        document = _start_of(result) if isinstance(result, Stream) else document_of(result, Style())
    except NothingToShow:
        return None
    text = io.StringIO()
    writer(document, Style(), text)
    return text.getvalue().rstrip("\n")


def _start_of(stream: Stream[Any]) -> Document:
    """The first rows of a stream, which keeps them all."""
    first, start = stream.ahead(SHOWN_OF_A_STREAM + 1), copy(stream)
    start.source = iter(first[:SHOWN_OF_A_STREAM])
    document = document_of(start, Style())
    if len(first) <= SHOWN_OF_A_STREAM:
        return document
    more = "These are the first rows of a stream; rows() or export gives them all."
    return document._replace(view=[document.tables[0], more])
