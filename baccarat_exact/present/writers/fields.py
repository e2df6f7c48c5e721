"""Cells as programs get them. CSV, JSON and xlsx share these fields and differ in quoting."""

from collections.abc import Callable, Iterator
from decimal import Decimal
from enum import Enum, auto
from fractions import Fraction
from typing import Any, NamedTuple

from ...quantities import rounded
from ...surd import Real, Surd
from .model import Document, Kind, Table


class Form(Enum):
    LABEL = auto()
    """Text that a spreadsheet must not take for a formula."""
    TEXT = auto()
    NUMBER = auto()
    FLAG = auto()


class Field(NamedTuple):
    name: str
    form: Form
    place: int
    """The column that it comes from."""
    spell: Callable[[Any], str]


def fields_of(table: Table, document: Document, digits: int | None) -> list[Field]:
    return list(_fields(table, document, digits))


def _fields(table: Table, document: Document, digits: int | None) -> Iterator[Field]:
    def fixed(value: Real | float) -> str:
        return decimal(value, digits or 0)

    as_decimal = _shortest if digits is None else fixed
    plain = {
        Kind.TEXT: Form.LABEL,
        Kind.INTEGER: Form.NUMBER,
        Kind.COUNT: Form.TEXT,
        Kind.FRACTION: Form.TEXT,
        Kind.FORMULA: Form.TEXT,
    }
    for place, (name, _, kind, _, _) in enumerate(table.columns):
        if kind in plain:
            yield Field(name, plain[kind], place, str)
        elif kind is Kind.FLAG:
            yield Field(name, Form.FLAG, place, lambda flag: "true" if flag else "false")
        else:
            yield Field(name, Form.NUMBER, place, as_decimal)
            if kind is Kind.EXACT:
                yield Field(f"{name}_exact", Form.TEXT, place, _exact)
    if document.shoe_column:
        shoe = str(document.shoe)
        yield Field("shoe", Form.LABEL, 0, lambda _: shoe)


def spelled_rows(table: Table, fields: list[Field]) -> Iterator[list[str]]:
    """What is undefined is an empty string."""
    steps = [(field.place, field.spell) for field in fields]
    for row in table.rows:
        yield ["" if (value := row[place]) is None else spell(value) for place, spell in steps]


def decimal(value: Real | float, digits: int, scale: int = 1) -> str:
    near = value.near(digits + 30) if isinstance(value, Surd) else Fraction(value)
    return rounded(near * scale, digits)


def _shortest(value: Real | float) -> str:
    """All the digits that a float holds, and never an exponent."""
    text = repr(value.numerator / value.denominator if type(value) is Fraction else float(value))
    return f"{Decimal(text):f}" if "e" in text else text


def _exact(value: Real | float) -> str:
    return "" if type(value) is float else str(value)
