"""Putting a table's rows in the order of one of its fields."""

import re
from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from ...errors import BaccaratError, quoted, suggestion
from .for_readers import limited
from .model import Block, Document, Table


def sorted_by(document: Document, order: str) -> Document:
    """`order` is a field of the first table, after a minus sign for the largest first."""
    table = limited(document.tables[0], "a table is sorted up to", "leave out `sort`")
    rows, place = list(table.rows), _place(table, order.strip().lstrip("+-"))
    filled = [at for at, row in enumerate(rows) if row[place] is not None]
    filled.sort(key=lambda at: _key(rows[at][place]), reverse=order.strip().startswith("-"))
    moved = [*filled, *(at for at, row in enumerate(rows) if row[place] is None)]

    def reordered(each: Table) -> Table:
        own = list(each.rows)
        return each._replace(
            rows=[own[at] for at in moved] + own[len(rows) :]
        )  # A total stays last.

    view = [
        reordered(block) if isinstance(block, Table) and _shows(block, table) else block
        for block in document.view
    ]
    if len(rows) > 1 and not any(_shows(block, table) for block in document.view):
        view = []  # It is a chart or a summary, so readers get the table itself.
    return document._replace(tables=[reordered(table), *document.tables[1:]], view=view, live=False)


def _place(table: Table, field: str) -> int:
    """A field goes by its name for programs, or by its heading."""

    def plain(text: str) -> str:
        return re.sub(r"[\W_]+", "_", text.lower()).removesuffix("_exact")

    names = [column.name for column in table.columns]
    for words in (names, [column.heading for column in table.columns]):
        if plain(field) in (known := list(map(plain, words))):
            return known.index(plain(field))
    longer = [name for name in names if name.endswith(f"_{plain(field)}")]
    if len(longer) == 1:  # "edge" is the house edge where no other field ends so.
        return names.index(longer[0])
    raise BaccaratError(f"`sort`: there is no field {quoted(field)}; {suggestion(field, names)}")


def _key(cell: Any) -> tuple[bool, Any]:
    """A label that is a number goes by its size, so that 9 comes before 10."""
    if isinstance(cell, str) and re.fullmatch(r"-?[0-9]{1,30}(\.[0-9]{1,30})?", cell):
        return False, Fraction(cell)
    if isinstance(cell, str) or hasattr(cell, "free_symbols"):
        return True, str(cell).casefold()
    return False, cell


def _shows(block: Block, table: Table) -> bool:
    """Whether a table for readers has the rows of this one, and perhaps a total."""
    if not isinstance(block, Table) or block.upright:
        return False
    theirs, ours = _columns(table), _columns(block)
    return any(
        name and ours[name][: len(cells)] == cells for name, cells in theirs.items() if name in ours
    )


def _columns(table: Table) -> dict[str, Sequence[Any]]:
    names = [column.name for column in table.columns]
    return dict(zip(names, zip(*table.rows, strict=True), strict=False))
