"""The one table reader: CSV, TSV, JSON and xlsx, as numbered rows of text."""

import io
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from itertools import chain, islice
from operator import length_hint
from typing import TYPE_CHECKING

from ..errors import BaccaratError, note, without_notes
from .delimited import declared_separator, regularity, split
from .json_tables import Wrapper, json_rows
from .rows import Holes, Row, as_wide, is_blank, is_comment
from .settings import statements
from .text import MAX_LINE, OLD_EXCEL, ZIP, Source, Text, name_of, open_text

if TYPE_CHECKING:
    from .workbooks import Workbook

Fits = Callable[[list[Row]], object]
"""Whether some first rows are of the table that is wanted. An error means that they are not."""

MAX_ROWS = 100_000
"""In a file that describes one shoe. Batches and logs have no limit."""

SAMPLE = 200
"""The rows in which a header is looked for."""

_SEPARATORS = "\t;,|"


class OpenTable:
    """The rows that are not empty, to go through once. `sample` shows the first in advance."""

    def __init__(
        self,
        rows: Iterator[Row],
        text: Text | None = None,
        enough: Fits | None = None,
        wrapper: Wrapper | None = None,
        holes: Holes | None = None,
    ) -> None:
        self.holes = holes or Holes()
        self.sample: list[Row] = []
        for row in islice(rows, SAMPLE):
            self.sample.append(row)
            if enough and text and text.waiting() and _fits(enough, self.sample):
                break
        self.key = wrapper.key if wrapper else ""
        """The JSON key that the table stands under."""
        self.stated = statements(self.sample) | (wrapper.stated if wrapper else {})
        """What the titles or the other JSON keys say, for `check_settings`."""
        self._text, self._sampled = text, iter(self.sample)
        self._rows = chain(self._sampled, rows)

    def __iter__(self) -> Iterator[Row]:
        return self._rows

    def waiting(self) -> bool:
        """Whether the next row has yet to arrive, as it may from a pipe."""
        return self._text is not None and not length_hint(self._sampled) and self._text.waiting()


@contextmanager
def open_table(
    source: Source,
    fits: Fits,
    spaces: bool = True,
    sheet: str | None = None,
    enough: Fits | None = None,
) -> Iterator[OpenTable]:
    """`fits` picks the separator, or the sheet if none is named, by the first rows.

    Without `spaces`, a space never parts cells: in a list of cards it parts the cards of a cell.
    With `enough`, a pipe is followed live: when it pauses, a sample that is enough will do.
    """
    holes = Holes()
    with open_text(source) as text:
        if text.start[:4] == OLD_EXCEL:
            raise BaccaratError("this is an old or locked Excel file; save it as xlsx or CSV")
        if text.start[:4] == ZIP:
            from .workbooks import Workbook

            book = Workbook(chain([text.start], text.rest))
            name = _best_sheet(book, fits) if sheet is None else sheet
            yield OpenTable(_filled(book.rows(name), holes), holes=holes)
            return
        if sheet is not None:
            note(f"{name_of(source)} is not a workbook, so `sheet` does not apply to it")
        wrapper = Wrapper()
        rows = _text_rows(text, fits, _SEPARATORS + (" " if spaces else ""), enough, wrapper, holes)
        yield OpenTable(rows, text, enough, wrapper, holes)


def whole_table(rows: Iterable[Row]) -> list[Row]:
    found = list(islice(rows, MAX_ROWS + 1))
    if len(found) > MAX_ROWS:
        raise BaccaratError(f"the file is too long for one shoe; the limit is {MAX_ROWS:,} rows")
    return found


def fitted(row: Row, width: int) -> Row:
    """A row made as wide as its header. A comment may be wider."""
    number, cells = row
    if any(cells[width:]) and not is_comment(cells[0]):
        raise BaccaratError(
            f"row {number} has more cells than the header; "
            "give each column a heading, and in CSV quote a cell that holds the separator"
        )
    return number, as_wide(cells, width)


def filled_cells(rows: Iterable[list[str]], at: int) -> list[str]:
    """Those of one column, which a short row may not reach."""
    return [cells[at] for cells in rows if at < len(cells) and cells[at]]


def label_names(header: list[str], used: Iterable[int], sample: list[Row]) -> dict[str, int]:
    """The other columns, by distinct names. One with no heading and no cells is left out."""
    names: dict[str, int] = {}
    for at in sorted(set(range(len(header))) - set(used)):
        if header[at] or any(any(cells[at : at + 1]) for _, cells in sample):
            name = header[at] or f"column_{at + 1}"
            names[f"{name}_{at + 1}" if name in names else name] = at
    return names


def _filled(rows: Iterable[tuple[int, Iterable[str]]], holes: Holes) -> Iterator[Row]:
    for number, raw in rows:
        cells = list(map(str.strip, raw))
        if is_blank(cells):
            holes.add_blank(number, cells)
        else:
            yield number, cells


def _best_sheet(book: "Workbook", fits: Fits) -> str:
    with without_notes():
        samples = {x: list(islice(_filled(book.preview(x), Holes()), SAMPLE)) for x in book.visible}
    fitting = [name for name, sample in samples.items() if sample and _fits(fits, sample)]
    if len(fitting) > 1:
        raise BaccaratError(
            f"the sheets {fitting[0]!r} and {fitting[1]!r} could both be meant; "
            'choose with `sheet="NAME"`'
        )
    name = fitting[0] if fitting else max(samples, key=lambda name: len(samples[name]))
    if fitting and sum(map(bool, samples.values())) > 1:
        note(f"only the sheet {name!r} is read; `sheet` would choose another")
    return name


def _text_rows(
    text: Text, fits: Fits, separators: str, enough: Fits | None, wrapper: Wrapper, holes: Holes
) -> Iterator[Row]:
    start, live = "", enough is not None
    while True:
        start = text.peek(live, beyond=len(start))
        if _is_json(start[:2_000]):
            return _filled(json_rows(text, wrapper, live), holes)
        head = list(islice(io.StringIO(start), 5 * SAMPLE))
        separator, sample = _separator(head, fits, separators)
        is_all = text.ended or len(start) == MAX_LINE or len(sample) == SAMPLE
        if enough is None or is_all or _fits(enough, sample):
            return split(text, separator, holes=holes)


def _separator(head: list[str], fits: Fits, separators: str) -> tuple[str, list[Row]]:
    """The likeliest separator that gives a table that fits, and the first rows that it gives."""
    declared = declared_separator(head[0]) if head else ""
    samples = {
        each: list(islice(split(head, each, strict=False), SAMPLE))
        for each in declared + separators
    }
    likely = sorted(
        samples, key=lambda each: (each == declared, regularity(each, samples[each])), reverse=True
    )
    separator = next((each for each in likely if _fits(fits, samples[each])), likely[0])
    return separator, samples[separator]


def _is_json(start: str) -> bool:
    """Unlike JSON, a list of hands such as `[1,2] [3,4]` goes on after its first bracket."""
    start = re.sub(r"(?m)^(//|```).*", "", start)  # Such lines are refused later, as not JSON.
    goes_on = re.match(r"\s*\[[^][]*\]\s*\S", start)
    return bool(re.match(r'\s*(\{|\[\s*[][{"\d])', start)) and not goes_on


def _fits(fits: Fits, sample: list[Row]) -> bool:
    try:
        return bool(fits(sample))
    except BaccaratError:
        return False
