"""What a sheet shows other than it stores: merged cells, and hidden rows and columns."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import chain, pairwise
from typing import IO, NamedTuple

from openpyxl.utils import get_column_letter, range_boundaries

from ..errors import note
from ..game.cards import card_named
from ..game.mentions import Mentions
from .rows import Row, as_wide, word

_TAG = re.compile(
    rb'<(?:\w+:)?(?:f[ >/]|mergeCell ref="(?P<merged>[A-Z]+\d+:[A-Z]+\d+)'
    rb'|(?:row|col)(?= [^<>]*hidden="[1t])(?P<hidden>[^<>]*))'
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
                marks.hidden.add(_place(tag["hidden"].decode()))
            else:
                marks.has_formulas = True
    return marks


def _place(attributes: str) -> str:
    """The row, or the run of columns, that a tag is about."""
    found = dict(re.findall(r' (r|min|max)="(\d+)', attributes))
    ends = [get_column_letter(int(found[end])) for end in ("min", "max") if end in found]
    return f"column {' to '.join(dict.fromkeys(ends))}" if ends else f"row {found.get('r', '?')}"


def as_shown(rows: Iterable[Row], merged: list[Span]) -> Iterator[Row]:
    """Every row of a sheet, as its merged cells make it look."""
    across = defaultdict(list)
    for top, bottom, columns in merged:
        if top == bottom and 1 < len(columns) < 9:
            across[top].append(columns)
    for (number, cells), (_, below) in pairwise(chain(_uncovered(rows, merged), [(0, [])])):
        hands = [each for each in across.get(number, ()) if _names_hand(cells, each.start)]
        yield number, _spread(cells, below, hands) if len(hands) == 2 else cells


def _uncovered(rows: Iterable[Row], merged: list[Span]) -> Iterator[Row]:
    waiting, spans, covered = sorted(merged, key=lambda x: -x.top), list[Span](), Mentions()
    for number, cells in rows:
        spans = [span for span in spans if span.bottom >= number]
        while waiting and waiting[-1].top <= number:
            spans.append(waiting.pop())
        for top, _, columns in spans:
            for at in range(columns.start + (number == top), min(columns.stop, len(cells))):
                if cells[at]:
                    covered.add(f"{get_column_letter(at + 1)}{number}")
                    cells[at] = ""
        yield number, cells
    if covered:
        note(f"values that are hidden under merged cells are left out: {covered}")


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
        side = word(upper[columns.start])[:6].title()
        upper[columns.start : columns.stop] = [side] * len(columns)
    if all(
        lower[at] == place or (lower[at] and not card_named(lower[at]))
        for at, place in places.items()
    ):
        below[:] = [f"{one} {other}".strip() for one, other in zip(upper, lower, strict=True)]
        return []
    return [f"{cell} {places.get(at, '')}".strip() for at, cell in enumerate(upper)]
