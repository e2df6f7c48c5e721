"""CSV and its kin: which sign parts the cells, and the rows that it gives."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import count

from ..errors import BaccaratError
from .rows import RULES, Holes, Row, is_blank
from .text import MAX_LINE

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


def split(
    text: Iterable[str], separator: str, strict: bool = True, holes: Holes | None = None
) -> Iterator[Row]:
    """The rows that are not empty. Unless `strict`, a stray quote only ends them."""
    lines = _lines(map(str.strip, text) if separator == " " else text)
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)
    for number in count(1):
        usual = csv.field_size_limit(MAX_LINE)  # The whole program shares it, so it is put back.
        try:
            cells = next(reader)
        except StopIteration:
            return
        except csv.Error:
            if not strict:
                return
            raise BaccaratError(
                f"row {number} has a stray quote, or a cell of over {MAX_LINE:,} characters; "
                "correct it"
            ) from None
        finally:
            csv.field_size_limit(usual)
        if "".join(cells).isalnum() or not is_blank(
            cells := list(map(str.strip, cells))
        ):  # Most rows of a long file have nothing to trim.
            yield number, cells
        elif holes:
            holes.add_blank(number, cells)


def _lines(text: Iterable[str]) -> Iterator[str]:
    """Without a first line that names the separator, and rows of empty quotes in any separator."""
    for index, line in enumerate(text):
        is_empty = '""' in line and not line.replace('""', "").strip(RULES + "\n")
        yield "\n" if is_empty or (index == 0 and declared_separator(line)) else line
