"""What every command hands to the writers: typed columns, rows of exact values, and a view."""

from collections.abc import Iterable, Sequence
from enum import Enum, auto
from fractions import Fraction
from typing import Any, NamedTuple, Protocol

from ..errors import BaccaratError, located, one_of
from ..quantities import parse_count

MAX_DIGITS = 100


class Kind(Enum):
    TEXT = auto()
    """Perhaps a user's, so that no writer may let it turn into a formula or markup."""
    FLAG = auto()
    INTEGER = auto()
    COUNT = auto()
    """A whole number that may be too long for a spreadsheet or for JavaScript."""
    EXACT = auto()
    """Two fields for programs: a decimal, and the exact value if the cell holds one.

    A long table may hold (numerator, denominator) for a Fraction, which is slow to make.
    """
    DECIMAL = auto()
    FRACTION = auto()
    """An exact value, shown as it is."""
    FORMULA = auto()
    """A SymPy expression."""


class Column(NamedTuple):
    name: str
    """The field, for programs."""
    heading: str
    """For readers. It may break into lines."""
    kind: Kind = Kind.TEXT
    percent: bool = False
    digits: int | None = None
    """Decimals for readers, where the usual number would not suit."""
    is_late: bool = False
    """Whether it came after the table was released, so that it must follow even the shoe."""


def exact_value(cell: Any) -> Any:
    return Fraction(*cell) if type(cell) is tuple else cell


def percent(name: str, heading: str, digits: int | None = None) -> Column:
    return Column(name, heading, Kind.EXACT, True, digits)


def number(name: str, heading: str, digits: int | None = None) -> Column:
    return Column(name, heading, Kind.EXACT, False, digits)


Cells = dict[Column, Any]


def cells_of(record: object, columns: Iterable[Column]) -> Cells:
    """The attributes that the columns are named for. With no record they are all empty."""
    return {column: None if record is None else getattr(record, column.name) for column in columns}


class Table(NamedTuple):
    name: str
    columns: Sequence[Column]
    rows: Iterable[Sequence[Any]]
    title: str = ""
    upright: bool = False
    """Whether readers get a line for each column."""

    @classmethod
    def of(cls, name: str, *rows: Cells, title: str = "", upright: bool = False) -> "Table":
        """With every column that any of the rows has."""
        columns = list({column: None for row in rows for column in row})
        return cls(name, columns, [list(map(row.get, columns)) for row in rows], title, upright)

    def view(self, *names: str, title: str = "", upright: bool = False) -> "Table":
        """Some of the columns, of a table whose rows are a list."""
        places = [[column.name for column in self.columns].index(name) for name in names]
        rows = [[row[at] for at in places] for row in self.rows]
        return Table(self.name, [self.columns[at] for at in places], rows, title, upright)


Block = Table | str


class Wordy(str):
    """An assumption that programs get in full, and readers in `brief`."""

    brief: str


class Described(Protocol):
    """All that the writers ask of a shoe. `str` gives it in words."""

    @property
    def size(self) -> int | float: ...

    @property
    def counts(self) -> dict[str, int]: ...


class Document(NamedTuple):
    title: str
    shoe: Described | str
    """The shoe that the results are for, or words for it where that changes from row to row."""
    assumptions: dict[str, str]
    tables: Sequence[Table]
    """For programs. CSV holds the first."""
    view: Sequence[Block] = ()
    """For readers: tables and paragraphs. Without one they get the tables."""
    shoe_column: bool = True
    """Whether programs also get the shoe in every row, as CSV has no other place for it."""
    live: bool = False
    """Whether CSV, JSON and plain text must show each row of the first table as it is made."""

    def only(self, name: str, view: Sequence[Block] = ()) -> "Document":
        """Return a document that holds only the named table, which readers see as `view`."""
        tables = {table.name: table for table in self.tables}
        with located("`show`"):
            return self._replace(tables=[tables[one_of(name, tables, "table")]], view=view)


class Style(NamedTuple):
    digits: int | None = None
    exact: bool | None = None
    """By default, programs get the exact fractions and readers do not."""


class Asked(NamedTuple):
    """What a reader may ask of a result's layout."""

    show: str | None = None
    fields: Sequence[str] | None = None
    style: Style = Style()


AS_USUAL = Asked()


def parse_digits(digits: int | str) -> int:
    if (count := parse_count(digits)) > MAX_DIGITS:
        raise BaccaratError(f"that is too many decimals; give at most {MAX_DIGITS}")
    return count
