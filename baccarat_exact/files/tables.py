"""The one table reader: CSV, TSV, JSON and xlsx, as numbered rows of text."""

import csv
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from itertools import chain, islice
from typing import IO
from unicodedata import normalize

from ..errors import BaccaratError, note
from .text import Source, decoded, lines_of, open_bytes

Row = tuple[int, list[str]]
Fits = Callable[[list[Row]], object]

MAX_ROWS = 100_000
"""In a file that describes one shoe. Batches and logs have no limit."""

SAMPLE = 200
"""The rows in which a header is looked for."""

TOTALS = ("total", "totals", "sum", "grandtotal", "totalcards")

_SEPARATORS = "\t;,|"


@contextmanager
def open_table(source: Source, fits: Fits, spaces: bool = True) -> Iterator[Iterator[Row]]:
    """The rows that are not empty. `fits` picks the separator or the sheet by the first rows.

    Without `spaces`, a space never parts cells: in a list of cards it parts the cards of a cell.
    """
    with open_bytes(source) as stream:
        if stream.peek(4).startswith(b"\xd0\xcf\x11\xe0"):
            raise BaccaratError("this is an old or locked Excel file; save it as xlsx or CSV")
        if stream.peek(4).startswith(b"PK\x03\x04"):
            from .workbooks import sheets

            yield _chosen_sheet(sheets(stream), fits)
        else:
            yield _text_rows(decoded(stream), fits, _SEPARATORS + " " * spaces)


def whole_table(rows: Iterator[Row]) -> list[Row]:
    found = list(islice(rows, MAX_ROWS + 1))
    if len(found) > MAX_ROWS:
        raise BaccaratError(f"the file is too long for one shoe; the limit is {MAX_ROWS:,} rows")
    return found


def word(cell: str) -> str:
    """A heading without its letter case, spaces and punctuation."""
    return re.sub(r"[\W_]", "", normalize("NFKC", cell).lower())


def body(rows: Iterable[Row], header: list[str], data_columns: Iterable[int]) -> Iterator[Row]:
    """The rows under a header, each as wide as it, without totals and notes."""
    width, columns = len(header), list(data_columns)
    can_repeat = not all(cell.isdecimal() for cell in header)
    remark = None
    for number, cells in rows:
        if len(cells) != width:
            if any(cells[width:]) and not cells[0].startswith("#"):
                raise BaccaratError(
                    f"row {number} has more cells than the header; "
                    "give each column a heading, and in CSV quote a cell that holds the separator"
                )
            cells = cells[:width] + [""] * (width - len(cells))
        first = cells[0] or next(filter(None, cells), "")
        if can_repeat and cells == header:
            continue
        if first[:1] in "tTsSgG" and word(first) in TOTALS:
            note(f"row {number} is a total, and is left out")
        elif not cells[columns[0]] and not any(cells[at] for at in columns):
            remark = remark or (None if first.startswith("#") else number)
        elif not (first.startswith("#") and not any(cells[1:])):
            if remark:
                raise BaccaratError(f"row {remark} has no cards; fill it in or delete it")
            yield number, cells
    if remark:
        note(f"row {remark} and any after it have no cards, and are left out")


def label_names(header: list[str], used: Iterable[int], sample: list[Row]) -> dict[str, int]:
    """The other columns, by distinct names. One with no heading and no cells is left out."""
    names: dict[str, int] = {}
    for at in sorted(set(range(len(header))) - set(used)):
        if header[at] or any(any(cells[at : at + 1]) for _, cells in sample):
            name = header[at] or f"column_{at + 1}"
            names[f"{name}_{at + 1}" if name in names else name] = at
    return names


def _filled(rows: Iterable[tuple[int, Iterable[str]]]) -> Iterator[Row]:
    for number, raw in rows:
        cells = list(map(str.strip, raw))
        if "".join(cells).strip("-:=`\x1a"):  # A ruled line is empty too.
            yield number, cells


def _chosen_sheet(sheets: dict[str, Iterator[Row]], fits: Fits) -> Iterator[Row]:
    filled = {name: _filled(rows) for name, rows in sheets.items()}
    samples = {name: list(islice(rows, SAMPLE)) for name, rows in filled.items()}
    used = [name for name, sample in samples.items() if sample]
    fitting = [name for name in used if _fits(fits, samples[name])]
    if len(fitting) > 1:
        raise BaccaratError(
            f"the sheets {fitting[0]!r} and {fitting[1]!r} could both be meant; "
            "save the right one in a file of its own"
        )
    if not used:
        return iter(())
    name = fitting[0] if fitting else max(used, key=lambda name: len(samples[name]))
    return chain(samples[name], filled[name])


def _text_rows(text: IO[str], fits: Fits, separators: str) -> Iterator[Row]:
    start = text.read(2_000)
    if _is_json(start):
        from .json_tables import json_rows

        return _filled(json_rows(start, text))
    lines = lines_of(start, text)
    head = list(islice(lines, 5 * SAMPLE))
    if head and re.fullmatch(r'"?sep=."?\s*', head[0]):  # Excel's way to name the separator
        head[0] = "\n"
    samples = {each: list(islice(_split(head, each, strict=False), SAMPLE)) for each in separators}

    def regularity(separator: str) -> tuple[bool, int, int]:
        widths = Counter(len(cells) for _, cells in samples[separator] if len(cells) > 1)
        width, rows = max(widths.items(), key=lambda item: item[::-1], default=(0, 0))
        # Spaces part the words of any title, so they count only where nothing else recurs.
        return separator != " " and rows > 1, rows, width

    likely = sorted(separators, key=regularity, reverse=True)
    separator = next((each for each in likely if _fits(fits, samples[each])), likely[0])
    return _split(chain(head, lines), separator, strict=True)


def _is_json(start: str) -> bool:
    """Unlike JSON, a list of hands such as `[1,2] [3,4]` goes on after its first bracket."""
    start = re.sub(r"^(//|```).*", "", start)  # Such a line is refused later, as not being JSON.
    goes_on = re.match(r"\s*\[[^][]*\]\s*\S", start)
    return bool(re.match(r'\s*(\{|\[\s*[][{"\d])', start)) and not goes_on


def _fits(fits: Fits, sample: list[Row]) -> bool:
    try:
        return bool(fits(sample))
    except BaccaratError:
        return False


def _split(lines: Iterable[str], separator: str, strict: bool) -> Iterator[Row]:
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)
    number = 0
    try:
        for number, cells in _filled(enumerate(reader, 1)):
            yield number, cells[1:] if separator == " " and not cells[0] else cells
    except csv.Error:
        if strict:
            raise BaccaratError(
                f"the row after row {number} has a stray quote or a huge cell; correct it"
            ) from None
