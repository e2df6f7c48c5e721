"""Hand logs. Rows become records, and records coups, by a layout that is decided once."""

import warnings
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import dropwhile
from typing import NamedTuple

from ...errors import BaccaratError, BaccaratNote, note
from ...game.logged import PAUSE, Entry, Log, Pause
from ..log_options import LogOptions as LogOptions
from ..loose_cards import card_texts
from ..tables import OpenTable, Row, open_table
from ..text import Source, name_of
from .coups import CoupReader
from .headings import CARD_ROLES, NO_HEADER, Header, chosen_roles, find_header
from .layout import Layout
from .nested import Nesting, nesting_of
from .refusals import ResultsOnly as ResultsOnly
from .refusals import refuse_other_tables


def log_at(source: Source, options: LogOptions) -> Log:
    return Log(_opened(source, options))


def log_in(table: OpenTable, name: str, options: LogOptions | None = None) -> Log:
    """The log in a table that is open already. Its coups' places start with `name`, if any."""
    return Log(_entries(table, name, options or LogOptions()))


def has_cards(sample: list[Row], options: LogOptions | None = None) -> bool:
    """Whether a table has the header of a hand log, with its coups' cards told apart under it."""
    options = options or LogOptions()
    if _heading(sample, options).header is NO_HEADER:
        return False
    try:
        layout = _layout(sample, options)[1]
    except BaccaratError as error:
        return not isinstance(error, ResultsOnly)
    return not layout.is_sequence and any(record.cards for record in layout.sample)


def _opened(source: Source, options: LogOptions) -> Iterator[Entry]:
    def fits(sample: list[Row]) -> bool:
        return _heading(sample, options).header is not NO_HEADER

    chosen_roles(options.columns)  # A wrong role is no fault of the file's.
    enough, name = partial(_is_settled, options=options), name_of(source)
    with open_table(source, fits, spaces=False, sheet=options.sheet, enough=enough) as table:
        try:
            yield from _entries(table, name, options)
            return
        except ResultsOnly:
            pass  # It would lose its class on the way out of the file.
    raise ResultsOnly(f"{name}: ")


def _is_settled(sample: list[Row], options: LogOptions) -> bool:
    """Whether a live log has shown enough of itself to be read."""
    layout = _layout(sample, options)[1]
    if layout.order or layout.is_sequence or layout.gatherer:
        return any(record.cards for record in layout.sample)
    return True


def _entries(table: OpenTable, name: str, options: LogOptions) -> Iterator[Entry]:
    heading, layout = _layout(table.sample, options)
    titles = [number for number, cells in table.sample if 0 < number < heading.header.number]
    if titles:
        rows = f"rows {titles[0]} to {titles[-1]}" if titles[1:] else f"row {titles[0]}"
        note(f"passed over {rows}, above the header")

    def arriving() -> Iterator[Row | Pause]:
        for row in heading.below(table):
            yield row
            if table.waiting():
                yield PAUSE

    yield from CoupReader(layout, name).entries(layout.records(arriving()))


class _Heading(NamedTuple):
    header: Header
    nesting: Nesting | None = None

    def below(self, rows: Iterable[Row]) -> Iterator[Row]:
        """The header, and the rows from there on."""
        if self.header is NO_HEADER:
            return ((number, [text]) for number, text in card_texts(rows))
        if self.nesting:
            rows = map(self.nesting.spread, rows)
        return dropwhile(lambda row: row != self.header[:2], rows)


def _heading(sample: list[Row], options: LogOptions) -> _Heading:
    chosen = chosen_roles(options.columns)
    header = find_header(sample, chosen)
    cards = {header.roles.get(role) for role in CARD_ROLES} if header else set()
    nesting = nesting_of(sample)
    if nesting and (header is None or cards & nesting.paths.keys()):
        inner = find_header(list(map(nesting.spread, sample)), chosen)
        if inner:
            return _Heading(inner, nesting)
    return _Heading(header or NO_HEADER)


def _layout(sample: list[Row], options: LogOptions) -> tuple[_Heading, Layout]:
    heading = _heading(sample, options)
    if heading.header is NO_HEADER:
        refuse_other_tables(sample, chosen_roles(options.columns))
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", BaccaratNote)  # These rows are read again, with notes.
        return heading, Layout(heading.header, list(heading.below(sample)), options)
