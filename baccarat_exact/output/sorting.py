"""This module sorts a table's rows by one of its columns, for `--sort`."""

import re
from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from ..errors import BaccaratError, quoted, suggestion
from .for_readers import with_rows_read
from .model import Document, Kind, Table, exact_value


def sorted_by(document: Document, order: str) -> Document:
    """Return the document with its first table sorted by the column named in `order`.

    For example, "ev" sorts in ascending order and "-ev" sorts in descending order.
    """
    table = with_rows_read(document.tables[0], "a table is sorted up to", "leave out `sort`")
    field, descending = order.strip().lstrip("+-"), order.strip().startswith("-")
    shown = [each for each in document.view if isinstance(each, Table) and not each.upright]
    names = [column.name for column in table.columns]

    # A printed grid, such as the edge by decks, joins several rows of the table into one.
    grids = (
        each for each in shown if each.columns[0].name in names and not _has_same_rows(each, table)
    )
    grid = next((each for each in grids if _column_index(each, field) is not None), None)
    if grid:
        ordered = _reordered(grid, _sorted_indexes(_cells(grid, field), descending))
        turns = {row[0]: turn for turn, row in enumerate(ordered.rows)}
        keys = _cells(table, grid.columns[0].name)
        moves = _sorted_indexes([turns.get(each) for each in keys], False)
        view = [ordered if block is grid else block for block in document.view]
    elif (place := _column_index(table, field)) is not None:
        moves = _sorted_indexes(_cells(table, field), descending)
        alike = [each for each in shown if _has_same_rows(each, table)]
        view = [_reordered(each, moves) if each in alike else each for each in document.view]
        if document.view and not alike and len(moves) > 1:  # The view cannot be sorted.
            kinds = Kind.TEXT, Kind.INTEGER, Kind.FLAG
            labels = [each.name for each in table.columns if each.kind in kinds]
            view = [_reordered(table, moves).view(*dict.fromkeys([*labels, names[place]]))]
    else:
        raise BaccaratError(
            f"`sort`: there is no field {quoted(field)}; {suggestion(field, names)}"
        )
    tables = [_reordered(table, moves), *document.tables[1:]]
    return document._replace(tables=tables, view=view, live=False)


def _column_index(table: Table, field: str) -> int | None:
    def plain(text: str) -> str:
        return re.sub(r"[\W_]+", "_", text.lower()).removesuffix("_exact")

    names = [plain(column.name) for column in table.columns]
    for known in (names, [plain(column.heading) for column in table.columns]):
        if field and plain(field) in known:
            return known.index(plain(field))
    return None


def _cells(table: Table, field: str) -> list[Any]:
    place = _column_index(table, field) or 0
    return [row[place] for row in table.rows]


def _sorted_indexes(cells: Sequence[Any], descending: bool) -> list[int]:
    filled = [at for at, cell in enumerate(cells) if cell is not None]
    filled.sort(key=lambda at: _key(cells[at]), reverse=descending)
    return filled + [at for at, cell in enumerate(cells) if cell is None]  # Empty cells go last.


def _key(cell: Any) -> tuple[bool, Any]:
    """Return a cell's sort key. Numeric strings sort as numbers, so "9" comes before "10"."""
    if isinstance(cell, str) and re.fullmatch(r"-?[0-9]{1,30}(\.[0-9]{1,30})?", cell):
        return False, Fraction(cell)
    if isinstance(cell, str) or hasattr(cell, "free_symbols"):
        return True, str(cell).casefold()
    return False, exact_value(cell)


def _reordered(table: Table, moves: list[int]) -> Table:
    rows = list(table.rows)
    return table._replace(rows=[rows[at] for at in moves] + rows[len(moves) :])  # A total is last.


def _has_same_rows(shown: Table, table: Table) -> bool:
    """Return whether the printed table `shown` has the rows of `table`, ignoring a totals row."""
    names = {each.name for each in shown.columns} & {each.name for each in table.columns}
    columns = ((_cells(shown, name), _cells(table, name)) for name in names - {""})
    return any(ours[: len(theirs)] == theirs for ours, theirs in columns)
