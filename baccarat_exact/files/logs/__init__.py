"""Hand logs. Rows become records, and records coups, by a layout that is decided once."""

from collections.abc import Iterable, Iterator
from functools import partial

from ...errors import BaccaratError, note
from ...game.logged import PAUSE, Entry, Log, Pause
from ...game.mentions import Mentions
from ..log_options import AS_FOUND, LogOptions
from ..rows import Row, is_comment
from ..tables import OpenTable, open_table
from ..text import Source, name_of
from .cells import marks_new_shoe
from .coups import CoupReader
from .headings import chosen_roles
from .layout import Layout, has_header
from .refusals import ResultsOnly
from .settings import LogSettings


def log_at(source: Source, options: LogOptions) -> Log:
    assumed: dict[str, list[str]] = {}
    return Log(_opened(source, options, LogSettings(assumed, options)), assumed)


def log_in(table: OpenTable, options: LogOptions = AS_FOUND, has_labels: bool = True) -> Log:
    """The log in a table that is open already. `has_labels`: its other columns will be shown."""
    assumed: dict[str, list[str]] = {}
    return Log(_entries(table, "", options, LogSettings(assumed, options), has_labels), assumed)


def has_cards(sample: list[Row], options: LogOptions = AS_FOUND) -> bool:
    """Whether a table has the header of a hand log, with its coups' cards told apart under it."""
    if not has_header(sample, options):
        return False
    try:
        layout = Layout(sample, options)
    except BaccaratError as error:
        return not isinstance(error, ResultsOnly)
    return not layout.is_sequence and any(record.cards for record in layout.sample)


def _opened(source: Source, options: LogOptions, settings: LogSettings) -> Iterator[Entry]:
    chosen_roles(options.columns)  # A wrong role is no fault of the file's.
    fits, enough = partial(has_header, options=options), partial(_is_settled, options=options)
    with open_table(source, fits, spaces=False, sheet=options.sheet, enough=enough) as table:
        yield from _entries(table, f"{name_of(source)}: ", options, settings, has_labels=True)


def _is_settled(sample: list[Row], options: LogOptions) -> bool:
    """Whether a live log has shown enough of itself to be read."""
    layout = Layout(sample, options)
    if layout.order or layout.is_sequence or layout.gatherer:
        return any(record.cards for record in layout.sample)
    return True


def _entries(
    table: OpenTable, file: str, options: LogOptions, settings: LogSettings, has_labels: bool
) -> Iterator[Entry]:
    layout = Layout(table.sample, options)
    settings.check(table.stated)
    if titles := [number for number, _ in table.sample if 0 < number < layout.header.number]:
        rows = f"rows {titles[0]} to {titles[-1]}" if titles[1:] else f"row {titles[0]}"
        note(f"passed over {rows}, above the header")

    def arriving() -> Iterator[Row | Pause]:
        rows = layout.below(_naming_comments(table, layout))
        for row in settings.checked(rows, layout.header, table.sample):
            yield row
            if table.waiting():
                yield PAUSE

    yield from CoupReader(layout, file, has_labels).entries(layout.records(arriving()))


def _naming_comments(rows: Iterable[Row], layout: Layout) -> Iterator[Row]:
    """A comment may be what is left of a coup."""
    comments = Mentions()
    for number, cells in rows:
        if "#" in cells[0] and is_comment(cells[0]) and number > layout.header.number:
            is_read = marks_new_shoe(cells[0]) or any(map(layout.cells.read_or_none, cells))
            if not is_read:
                comments.add(number)
        yield number, cells
    if comments:
        note(f"passed over {comments.of('comment')} ({comments.as_rows()})")
