"""CSV and its kin: which sign parts the cells, and the rows that it gives."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain

from ..errors import BaccaratError
from .text import MAX_LINE

Row = tuple[int, list[str]]
"""A row's number in its file, and its cells."""

RULES = "-:=`\x1a,;|\t"
"""A row of nothing but these is a ruled line or an empty row, whatever the separator."""

_DECLARATION = re.compile(r'(?i)"?sep=([^"\n])"?[\s,;]*')  # Excel's way to name the separator


def declared_separator(line: str) -> str:
    found = _DECLARATION.fullmatch(line)
    return found[1] if found else ""


def regularity(separator: str, rows: list[Row]) -> tuple[bool, int, int]:
    """How much these rows look like a table: the greater, the likelier the separator."""
    widths = Counter(len(cells) for _, cells in rows if len(cells) > 1)
    width, times = max(widths.items(), key=lambda item: item[::-1], default=(0, 0))
    # Spaces part the words of any title, so they count only where nothing else recurs.
    return separator != " " and times > 1, times, width


def split(text: Iterable[str], separator: str, strict: bool = True) -> Iterator[Row]:
    """The rows that are not empty. Unless `strict`, a stray quote only ends them."""
    lines, blank, is_visible = iter(text), RULES + separator, not separator.isspace()
    for number, line in enumerate(lines, 1):
        if number == 1 and declared_separator(line):
            continue
        if '"' in line:
            try:
                cells = _quoted_row(line, lines, separator, strict)
            except csv.Error:
                if not strict:
                    return
                raise BaccaratError(
                    f"row {number} has a stray quote, or a cell of over {MAX_LINE:,} characters; "
                    "correct it"
                ) from None
        elif is_visible and len(words := line.split(None, 1)) == 1:  # No cell needs trimming.
            if words[0].strip(blank):
                yield number, words[0].split(separator)
            continue
        elif separator == " ":
            cells = list(filter(None, line.split(" ")))
        else:
            cells = line.split(separator)
        cells = list(map(str.strip, cells))
        if "".join(cells).strip(RULES):
            yield number, cells


def _quoted_row(line: str, rest: Iterator[str], separator: str, strict: bool) -> list[str]:
    if not line.replace('""', "").strip(RULES + "\n"):
        return []
    lines = chain([line], rest)
    usual = csv.field_size_limit(MAX_LINE)  # It is shared by the whole program, so it is put back.
    try:
        return next(csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict))
    finally:
        csv.field_size_limit(usual)
