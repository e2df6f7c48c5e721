"""This module defines the format-neutral tables from which CSV, JSON and the rest are written."""

from collections.abc import Iterable, Sequence
from enum import Enum, auto
from fractions import Fraction
from typing import Any, NamedTuple, Protocol

from ..arguments import as_whole
from ..errors import BaccaratError, located, one_of

MAX_DIGITS = 100


class Kind(Enum):
    """This is the type of a table's column, which decides how its cells are formatted."""

    TEXT = auto()
    """Text may come from a user, so no writer may let it turn into a formula or markup."""
    FLAG = auto()
    INTEGER = auto()
    COUNT = auto()
    """A count is a whole number that may be too long for a spreadsheet or for JavaScript."""
    EXACT = auto()
    """An exact number takes two columns in CSV, JSON and xlsx: a decimal and a fraction.

    A cell may be (numerator, denominator) in lowest terms, since a Fraction is slow to make.
    """
    DECIMAL = auto()
    FRACTION = auto()
    """A fraction is shown as it is, and never as a decimal."""
    FORMULA = auto()
    """A cell of this kind is a SymPy expression."""


class Column(NamedTuple):
    name: str
    """This is the field's name in CSV, JSON and xlsx."""
    heading: str
    """This is the heading in a printed table. It may have several lines."""
    kind: Kind = Kind.TEXT
    percent: bool = False
    digits: int | None = None
    """This is the number of decimals in a printed table, if the default would not suit."""


def exact_value(cell: Any) -> Any:
    """Convert a (numerator, denominator) pair to a Fraction. Return other values unchanged."""
    return Fraction(*cell) if type(cell) is tuple else cell


def percent(name: str, heading: str, digits: int | None = None) -> Column:
    return Column(name, heading, Kind.EXACT, True, digits)


def number(name: str, heading: str, digits: int | None = None) -> Column:
    return Column(name, heading, Kind.EXACT, False, digits)


Cells = dict[Column, Any]


def cells_of(record: object, columns: Iterable[Column]) -> Cells:
    """Return a table row that maps each column to the attribute of the same name on `record`.

    If `record` is None, every value in the row is None.
    """
    return {column: None if record is None else getattr(record, column.name) for column in columns}


class Table(NamedTuple):
    name: str
    columns: Sequence[Column]
    rows: Iterable[Sequence[Any]]
    title: str = ""
    upright: bool = False
    """If this is true, the table is printed transposed, with a line for each column."""

    @classmethod
    def of(cls, name: str, *rows: Cells, title: str = "", upright: bool = False) -> "Table":
        """Build a table from rows that map columns to values. A missing value is left empty."""
        columns = list({column: None for row in rows for column in row})
        return cls(name, columns, [list(map(row.get, columns)) for row in rows], title, upright)

    def view(self, *names: str, title: str = "", upright: bool = False) -> "Table":
        """Return a table of only the named columns."""
        places = [[column.name for column in self.columns].index(name) for name in names]
        rows = [[row[at] for at in places] for row in self.rows]
        return Table(self.name, [self.columns[at] for at in places], rows, title, upright)


Block = Table | str


class Abridged(str):
    """This is a long string whose `brief` attribute holds a shorter version.

    CSV and JSON contain the full string, and printed headings show the shorter version.
    """

    brief: str


class ShoeSummary(Protocol):
    """This is the part of a `Shoe` that output needs: its size, its counts and its `str`."""

    @property
    def size(self) -> int | float: ...

    @property
    def counts(self) -> dict[str, int]: ...


class Document(NamedTuple):
    """A document is a result laid out as tables, ready to be written in any format."""

    title: str
    shoe: ShoeSummary | str
    """This is the result's shoe, or some words about it if it differs from row to row."""
    assumptions: dict[str, str]
    tables: Sequence[Table]
    """JSON and xlsx hold these tables, and CSV holds only the first."""
    view: Sequence[Block] = ()
    """Text, Markdown, LaTeX and HTML show these tables and paragraphs, or else `tables`."""
    shoe_column: bool = True
    """If this is true, CSV, JSON and xlsx name the shoe in every row."""
    live: bool = False
    """If this is true, CSV, JSON and plain text show each row as soon as it is made."""

    def only(self, name: str, view: Sequence[Block] = ()) -> "Document":
        """Return a copy of the document that contains only the table called `name`.

        `view` optionally gives the tables and paragraphs to print instead of that table.
        """
        tables = {table.name: table for table in self.tables}
        with located("`show`"):
            return self._replace(tables=[tables[one_of(name, tables, "table")]], view=view)


class Style(NamedTuple):
    """This sets how numbers are formatted: the number of decimals, and whether to add fractions."""

    digits: int | None = None
    exact: bool | None = None
    """If this is None, CSV, JSON and xlsx have the exact fractions and other formats do not."""


class Layout(NamedTuple):
    """This holds the user's output options: which table to show, its columns and number format."""

    show: str | None = None
    fields: Sequence[str] | None = None
    style: Style = Style()


DEFAULT_LAYOUT = Layout()


def as_style(digits: int | str | None, exact: bool | None) -> Style:
    """Build a `Style`, raising an error unless `digits` is None or a whole number from 0 to 100."""
    count = as_whole("digits", digits, None)
    if count is not None and count > MAX_DIGITS:
        raise BaccaratError(f"`digits` asks for too many decimals; give at most {MAX_DIGITS}")
    return Style(count, exact)
