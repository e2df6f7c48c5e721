"""This module formats a table's cells as text for CSV, JSON and xlsx."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from decimal import Decimal
from enum import Enum, auto
from fractions import Fraction
from itertools import chain, islice, repeat, starmap
from operator import truediv
from typing import Any, NamedTuple

from ..quantities import rounded
from ..surd import Real, Surd
from .model import Document, Kind, Table, exact_value

ROWS_AT_ONCE = 512

ColumnValues = Sequence[Any]
Formatter = Callable[[ColumnValues], Iterable[str]]
"""This formats many cells of one column, which is far quicker than a call for each."""


class FieldType(Enum):
    LABEL = auto()
    """This is a user's text, which a spreadsheet must not take for a formula."""
    TEXT = auto()
    NUMBER = auto()
    FLAG = auto()


class Field(NamedTuple):
    name: str
    type: FieldType
    place: int
    """This is the index of the table's column that the field comes from."""
    format: Formatter
    percent: bool = False
    """This is true of a number that people read as a percentage, such as a house edge."""


_PLAIN_TYPES = {
    Kind.TEXT: FieldType.LABEL,
    Kind.INTEGER: FieldType.NUMBER,
    Kind.COUNT: FieldType.TEXT,
    Kind.FRACTION: FieldType.TEXT,
    Kind.FORMULA: FieldType.TEXT,
}


def fields_of(
    table: Table, document: Document, digits: int | None, exact: bool | None = None
) -> list[Field]:
    """Return the name, type and formatter of each column that a table has in CSV, JSON or xlsx.

    An exact column such as `ev` also gets `ev_exact` for its fraction, unless `exact` is False.
    """

    def fixed(value: Real | float) -> str:
        return decimal(exact_value(value), digits or 0)

    as_decimal = _cached(_decimals if digits is None else _each(fixed))
    as_flag = _each(lambda flag: "true" if flag else "false")
    fields = []
    for place, column in enumerate(table.columns):
        name, kind = column.name, column.kind
        if kind in _PLAIN_TYPES:
            fields.append(Field(name, _PLAIN_TYPES[kind], place, _texts))
        elif kind is Kind.FLAG:
            fields.append(Field(name, FieldType.FLAG, place, as_flag))
        else:
            fields.append(Field(name, FieldType.NUMBER, place, as_decimal, column.percent))
        if kind is Kind.EXACT and exact is not False:
            fields.append(Field(f"{name}_exact", FieldType.TEXT, place, _cached(_fractions)))
    if document.shoe_column:
        shoe = str(document.shoe)
        fields.append(Field("shoe", FieldType.LABEL, 0, lambda cells: repeat(shoe, len(cells))))
    return fields


def formatted_chunks(
    table: Table, fields: list[Field], live: bool = False
) -> Iterator[Iterator[tuple[str, ...]]]:
    """Yield the rows as text, in chunks of some hundreds, or one at a time if `live`."""
    rows = iter(table.rows)
    while chunk := list(islice(rows, 1 if live else ROWS_AT_ONCE)):
        columns = list(zip(*chunk, strict=True))
        yield zip(*(field.format(columns[field.place]) for field in fields), strict=True)


def formatted_rows(
    table: Table, fields: list[Field], live: bool = False
) -> Iterator[tuple[str, ...]]:
    return chain.from_iterable(formatted_chunks(table, fields, live))


def _each(format: Callable[[Any], str]) -> Formatter:
    return lambda cells: ["" if cell is None else format(cell) for cell in cells]


def _texts(cells: ColumnValues) -> Iterable[str]:
    kinds = set(map(type, cells))
    if kinds == {str}:
        return cells
    return map(repr, cells) if kinds == {int} else _each(str)(cells)


def _cached(format: Formatter) -> Formatter:
    """Wrap a column's formatter so that a Fraction which repeats is formatted only once."""

    def format_distinct(cells: ColumnValues) -> Iterable[str]:
        if type(cells[0]) is not Fraction:
            return format(cells)
        distinct = dict(zip(map(id, cells), cells, strict=True))
        texts = dict(zip(distinct, format(list(distinct.values())), strict=True))
        return map(texts.__getitem__, map(id, cells))

    return format_distinct


def _as_integer_ratios(cells: ColumnValues) -> Iterable[tuple[int, int]] | None:
    kinds = set(map(type, cells))
    if kinds == {Fraction}:
        return map(Fraction.as_integer_ratio, cells)
    return cells if kinds == {tuple} else None


def _decimals(cells: ColumnValues) -> Iterable[str]:
    """Format numbers with a float's full precision, using an exponent only below 0.0001."""
    # Small numbers need one, since pandas keeps 17 digits and counts the leading zeros among them.
    if (ratios := _as_integer_ratios(cells)) is None:
        return _each(lambda cell: _without_exponent(repr(float(exact_value(cell)))))(cells)
    texts = list(map(repr, starmap(truediv, ratios)))
    return map(_without_exponent, texts) if "+" in "".join(texts) else texts


def _fractions(cells: ColumnValues) -> Iterable[str]:
    if (ratios := _as_integer_ratios(cells)) is None:
        return _each(lambda cell: "" if isinstance(cell, float) else str(exact_value(cell)))(cells)
    return [f"{top}/{bottom}" if bottom > 1 else str(top) for top, bottom in ratios]


def decimal(value: Real | float, digits: int, scale: int = 1) -> str:
    """Format `value * scale` with exactly this many decimals."""
    near = value.near(digits + 30) if isinstance(value, Surd) else Fraction(value)
    return rounded(near * scale, digits)


def _without_exponent(text: str) -> str:
    return f"{Decimal(text):f}" if "+" in text else text


def plain_rows(document: Document) -> list[dict[str, Any]]:
    """Return the first table's rows as dicts of Python values, keyed by the CSV's headings."""
    table, whole = document.tables[0], (Kind.INTEGER, Kind.COUNT)

    def reader(field: Field) -> Callable[[str], object]:
        if field.type is FieldType.FLAG:
            return "true".__eq__
        if field.type is not FieldType.LABEL and table.columns[field.place].kind in whole:
            return lambda text: float(text) if text == "inf" else int(text)
        return float if field.type is FieldType.NUMBER else str

    every = fields_of(table, document, None)
    readers = [(field.name, reader(field)) for field in every]
    return [
        {
            name: read(text) if text else None
            for (name, read), text in zip(readers, row, strict=True)
        }
        for row in formatted_rows(table, every)
    ]
