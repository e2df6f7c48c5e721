"""Hand logs. Rows become records, and records coups, by a layout that is decided once."""

from collections.abc import Iterator
from functools import partial

from ...errors import BaccaratError
from ...game.logged import Entry, Log, Pause
from ..rows import Row
from ..settings import Assumed
from ..tables import OpenTable, open_table
from ..text import Source, name_of
from .hand_rows import HandRows
from .layout import AS_FOUND, Layout, LogOptions, has_header
from .refusals import NoCards
from .sequence import SequenceRows


def log_at(source: Source, options: LogOptions) -> Log:
    def read(assumed: Assumed) -> Iterator[Entry]:
        fits, enough = partial(has_header, options=options), partial(_is_settled, options=options)
        with open_table(source, fits, spaces=False, sheet=options.sheet, enough=enough) as table:
            file = name_of(source)
            for entry in _entries(table, options, assumed):
                if not isinstance(entry, Pause):
                    entry.place = f"{file}: {entry.place}"
                yield entry

    return Log(read)


def log_in(table: OpenTable, options: LogOptions = AS_FOUND) -> Log:
    """The log in a table that is open already."""
    return Log(partial(_entries, table, options))


def has_cards(sample: list[Row], options: LogOptions = AS_FOUND) -> bool:
    """Whether a table has the header of a hand log, with its coups' cards told apart under it."""
    if not has_header(sample, options):
        return False
    try:
        layout = Layout(sample, options)
    except BaccaratError as error:
        return not isinstance(error, NoCards)
    return not layout.is_sequence and any(record.cards for record in layout.sample)


def _is_settled(sample: list[Row], options: LogOptions) -> bool:
    """Whether a live log has shown enough of itself to be read."""
    layout = Layout(sample, options)
    if layout.order or layout.is_sequence or layout.gatherer:
        return any(record.cards for record in layout.sample)
    return True


def _entries(table: OpenTable, options: LogOptions, assumed: Assumed) -> Iterator[Entry]:
    layout = Layout(table.sample, options)
    reader = SequenceRows if layout.is_sequence else HandRows
    yield from reader(layout).entries(table, assumed)
