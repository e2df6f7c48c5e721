"""Cells that hold a JSON object, spread into a column for each of its values."""

from typing import NamedTuple

from ..json_values import Path, flat, in_cell, text_of
from ..rows import Row


class Nesting(NamedTuple):
    header: int
    """The number of the row that heads the cells."""
    paths: dict[int, list[Path]]

    def spread(self, row: Row) -> Row:
        number, cells = row
        if number < self.header:
            return row
        wider: list[str] = []
        for at, cell in enumerate(cells):
            paths = self.paths.get(at)
            if paths is None:
                wider.append(cell)
            elif number == self.header:
                wider += [text_of(".".join([cell, *path])) for path in paths]
            elif values := _values(cell):
                wider += [values.get(path, "").strip() for path in paths]
            else:
                wider += [cell] * len(paths)
        return number, wider


def nesting_of(sample: list[Row]) -> Nesting | None:
    paths: dict[int, dict[Path, str]] = {}
    header = None
    for index, (_, cells) in enumerate(sample):
        for at, cell in enumerate(cells):
            if values := _values(cell):
                paths[at] = paths.get(at, {}) | values
        if paths and header is None:
            above = [row for row in sample[:index] if any(row[1][max(paths) : max(paths) + 1])]
            if not above:
                return None
            header = max(above, key=lambda row: sum(map(bool, row[1])))[0]
    if header is None:
        return None
    return Nesting(header, {at: list(found)[:100] for at, found in paths.items()})


def _values(cell: str) -> dict[Path, str]:
    value = in_cell(cell) if cell.startswith("{") else None
    try:
        # The text of a card object is the card.
        return flat(value) if isinstance(value, dict) and text_of(value).startswith("{") else {}
    except RecursionError:
        return {}
