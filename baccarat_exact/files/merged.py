"""What a sheet shows other than it stores: merged cells, and hidden rows and columns."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from itertools import chain, pairwise
from typing import IO, NamedTuple

from openpyxl.utils import get_column_letter, range_boundaries

from ..game.cards import card_named
from ..game.mentions import Mentions
from .rows import Row, as_wide, word

_TAG = re.compile(
    rb'<(?:\w+:)?(?:f[ >/]|mergeCell ref="(?P<merged>[A-Z]+\d+:[A-Z]+\d+)'
    rb'|(?:row|col)(?= [^<>]*hidden="[1t])[^<>]*? (?P<kind>r|min)="(?P<hidden>\d+))'
)


class Span(NamedTuple):
    top: int
    bottom: int
    columns: range


@dataclass
class Marks:
    has_formulas: bool = False
    merged: list[Span] = field(default_factory=list)
    hidden: Mentions = field(default_factory=Mentions)


def marks_in(sheet: IO[bytes]) -> Marks:
    marks, rest = Marks(), b""
    while chunk := sheet.read(1 << 20):
        tags, _, rest = (rest[-1000:] + chunk).rpartition(b">")
        for tag in _TAG.finditer(tags + b">"):
            if tag["merged"]:
                left, top, right, bottom = (
                    x or 0 for x in range_boundaries(tag["merged"].decode())
                )
                marks.merged.append(Span(top, bottom, range(left - 1, right)))
            elif tag["hidden"]:
                place = int(tag["hidden"])
                marks.hidden.add(
                    f"row {place}" if tag["kind"] == b"r" else f"column {get_column_letter(place)}"
                )
            else:
                marks.has_formulas = True
    return marks


def as_shown(rows: Iterable[Row], merged: list[Span], tell: Callable[[str], None]) -> Iterator[Row]:
    """Every row of a sheet, less what a merged cell covers, which is told."""
    waiting, spans, covered = sorted(merged, key=lambda x: -x.top), list[Span](), Mentions()
    for (number, cells), (_, below) in pairwise(chain(rows, [(0, [])])):
        spans = [span for span in spans if span.bottom >= number]
        while waiting and waiting[-1].top <= number:
            spans.append(waiting.pop())
        for top, _, columns in spans:
            for at in range(columns.start + (number == top), min(columns.stop, len(cells))):
                if cells[at]:
                    covered.add(f"{get_column_letter(at + 1)}{number}")
                    cells[at] = ""
        across = [span.columns for span in spans if span.top == span.bottom]
        hands = [each for each in across if 1 < len(each) < 9 and _names_hand(cells, each.start)]
        yield number, _spread(cells, below, hands) if len(hands) == 2 else cells
    if covered:
        tell(f"values that are hidden under merged cells are left out: {covered}")


def _names_hand(cells: list[str], at: int) -> bool:
    return at < len(cells) and bool(re.fullmatch("(player|banker)s?(cards|hand)?", word(cells[at])))


def _spread(cells: list[str], below: list[str], hands: list[range]) -> list[str]:
    """ "Player" over three columns heads Player 1 to 3, or joins the headings in the row below."""
    width = max(len(cells), len(below), *(columns.stop for columns in hands))
    upper, lower = as_wide(cells, width), as_wide(below, width)
    places = {at: str(place) for columns in hands for place, at in enumerate(columns, 1)}
    if not all(lower[columns[1]] for columns in hands):
        return cells  # Each hand is in one cell.
    for columns in hands:
        upper[columns.start : columns.stop] = [word(upper[columns.start])[:6].title()] * len(
            columns
        )
    if all(
        lower[at] == place or (lower[at] and not card_named(lower[at]))
        for at, place in places.items()
    ):
        below[:] = [f"{one} {other}".strip() for one, other in zip(upper, lower, strict=True)]
        return []
    return [f"{cell} {places.get(at, '')}".strip() for at, cell in enumerate(upper)]
