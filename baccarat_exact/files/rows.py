"""What a row of a table is. Every reader asks here, so that they all agree."""

import re
from collections import deque
from collections.abc import Callable
from enum import Enum, auto
from unicodedata import normalize

from ..game.cards import BROKEN

Row = tuple[int, list[str]]
"""A row's number in its file, and its cells. The numbers skip the rows that are blank."""

RULES = "-:=`\x1a,;|\t"
"""A row of nothing but these is a ruled line or an empty row, whatever the separator."""

TOTALS = (
    *("total", "totals", "sum", "grandtotal", "totalcards", "subtotal"),
    *("summe", "gesamt", "somme", "suma", "totale", "totaal", "合计", "合計", "总计", "總計"),
)


class RowKind(Enum):
    DATA = auto()
    HEADING = auto()
    COMMENT = auto()
    TITLE = auto()
    TOTAL = auto()
    BLANK = auto()


class Holes:
    """The rows of lone dashes. They are blank, but in a log each stands for a lost coup."""

    def __init__(self) -> None:
        self._numbers = deque[int](maxlen=10_000)  # Other readers never take them out.

    def add_blank(self, number: int, cells: list[str]) -> None:
        if set(cells) - {""} == {"-"}:
            self._numbers.append(number)

    def any_above(self, number: int) -> bool:
        """Whether one stands above this row, and below the last that was asked about."""
        found = False
        while self._numbers and self._numbers[0] < number:
            self._numbers.popleft()
            found = True
        return found


def classify(
    cells: list[str], is_data: Callable[[list[str]], object], header: list[str] | None = None
) -> RowKind:
    """A row that is nothing else is data, which its reader must use or refuse.

    `is_data` is asked only of a row that looks like a comment, or like a title: words alone in
    their row, above the table or below it. It says whether the row holds what the reader wants.
    """
    first = next(filter(None, cells), "")
    if first[:1] in RULES and is_blank(cells):
        return RowKind.BLANK
    if cells == header:
        return RowKind.HEADING
    if is_comment(first):
        return RowKind.DATA if is_data(cells) else RowKind.COMMENT
    if names_total(first):
        return RowKind.TOTAL
    is_alone = cells.count("") == len(cells) - 1
    if is_alone and len(first) > 3 and not (is_number(first) or is_broken(first) or is_data(cells)):
        return RowKind.TITLE
    return RowKind.DATA


def as_wide(cells: list[str], width: int) -> list[str]:
    return cells[:width] + [""] * (width - len(cells))


def is_blank(cells: list[str]) -> bool:
    return not "".join(cells).strip(RULES)


def is_comment(cell: str) -> bool:
    """A lone # is a heading, #2 is a row's number, and #REF! is a broken cell."""
    return cell[:1] == "#" and not (re.fullmatch(r"#\d*", cell) or is_broken(cell))


def without_comment(text: str) -> str:
    return re.split(f"(?!{BROKEN})#", text, maxsplit=1)[0].strip()


def is_broken(cell: str) -> bool:
    return bool(re.match(BROKEN, cell))


def is_number(cell: str) -> bool:
    return bool(re.fullmatch(r"[-+\u2212]?[\d.,' ]*\d(e[-+]?\d+)?", cell.lower()))


def names_total(cell: str) -> bool:
    return not cell[:1].isdigit() and word(cell) in TOTALS


def word(cell: str) -> str:
    """A heading without its letter case, spaces and punctuation. #VALUE! is not "value"."""
    if cell[:1] == "#" and is_broken(cell):
        return cell
    return re.sub(r"[\W_]", "", normalize("NFKC", cell).lower())
