"""Counts in a grid: suits across and ranks down, or the other way round."""

from typing import NamedTuple

from ..errors import quoted
from ..game.cards import card_named, suit_named
from .columns import suited
from .headings import role_of
from .readings import Entry, Reading
from .rows import Row


class _Cell(NamedTuple):
    row: int
    text: str


def grid_reading(rows: list[Row]) -> Reading | None:
    across = [[_Cell(number, cell) for cell in cells] for number, cells in rows]
    down = [list(column) for column in zip(*across, strict=True)]
    for lines in (across, down):
        for start, header in enumerate(lines):
            suits = {at: suit for at, cell in enumerate(header) if (suit := suit_named(cell.text))}
            totals = [at for at, cell in enumerate(header) if role_of(cell.text) == "total"]
            others = [at for at in range(len(header)) if at not in (*suits, *totals)]
            if not (others and len(set(suits.values())) == len(suits) > 1):
                continue
            above = lines[:start]
            # Turned on its side, a short list of rank, suit and count has such a header too.
            if lines is down and any(card_named(line[min(suits)].text) for line in above):
                continue
            ranks = next((at for at in others if role_of(header[at].text) == "card"), others[0])
            reading = _reading(lines[start + 1 :], ranks, suits, totals)
            unused = [line[0] for line in above] + [header[at] for at in others if at != ranks]
            if unused:
                names = ", ".join(quoted(cell.text) for cell in unused)
                reading.notes.append(f"rows or columns that are not used: {names}")
            return reading
    return None


def _reading(
    lines: list[list[_Cell]], ranks: int, suits: dict[int, str], totals: list[int]
) -> Reading:
    reading = Reading()
    by_suit: dict[int, list[Entry]] = {at: [] for at in suits}

    def entry(cell: _Cell, label: str = "total") -> Entry:
        return Entry(cell.row, label, cell.text)

    for line in lines:
        if role_of(line[ranks].text) == "total":
            reading.totals += [(entry(line[at]), by_suit[at]) for at in suits]
            reading.totals += [(entry(line[at]), reading.entries) for at in totals]
            continue
        for at, suit in suits.items():
            by_suit[at].append(entry(line[at], suited(*line[ranks], suit)))
        of_rank = [entries[-1] for entries in by_suit.values()]
        reading.entries += of_rank
        reading.totals += [(entry(line[at]), of_rank) for at in totals]
    return reading
