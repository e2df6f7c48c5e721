"""This module reads a shoe from a table of counts."""

import re
from collections import Counter
from dataclasses import replace
from typing import Unpack

from ..arguments import Source, as_tens
from ..errors import BaccaratError, quoted
from ..game.cards import DECK, Card, card_named
from ..game.shoe import Shoe
from .card_columns import CARD, COUNT, DEALT, LEFT, names_columns
from .card_labels import cards_of_labels, count_columns, refuse_column_numbers, without_faces
from .cells import Row, simplify
from .counts import Count, cards_across, counts_called, counts_in, is_grid, is_total_row, read_rows
from .header import TableKind, column_flag
from .stated import check_settings
from .table import Reading, Table, open_table

LONG_TABLE = TableKind(
    roles={"card": CARD, "suit": "suits?", "count": f"{COUNT}|{LEFT}", "dealt": DEALT},
    is_header=lambda cells, roles: cells[1:] and names_columns(cells, roles),
    labels=("card", "suit"),
    has_any_keys=True,
)
ANY_TABLE = replace(
    LONG_TABLE,
    is_header=lambda cells, roles: (
        count_columns(cells) or is_grid(cells) or LONG_TABLE.is_header(cells, roles)
    ),
)


def read_shoe(source: Source, *, tens: str | None = None, **reading: Unpack[Reading]) -> Shoe:
    """Read a shoe from a table of counts.

    `source` is a CSV, JSON or xlsx file, an open stream or a DataFrame. `tens` says whether a T
    is the "rank" or the "value". `columns` names the column of a role, as in {"count": "Left"},
    `sheet` names a workbook's sheet, and `hidden_rows` is "read" or "skip".

    >>> read_shoe("examples/shoe-by-suit.csv").counts["AS"]
    6
    """
    kind = LONG_TABLE if (reading.get("columns") or {}).get("count") else ANY_TABLE
    with open_table(source, kind, **reading) as table:
        rows = read_rows(table)
        if "count" in table.chosen or _counts_cards_left(table):
            table.columns.pop("dealt", None)
        else:
            _refuse_cards_dealt(table, rows)
        shoe = _shoe_of(counts_in(table, rows), as_tens(tens))
        _check_dealt(table, rows, shoe)
    # The decks are about these counts, and not about a shoe that is later made from them.
    check_settings(table.stated.settings, shoe)
    return shoe.with_stated([each for each in table.stated.settings if each.name != "decks"])


def _shoe_of(counts: list[Count], tens: str | None) -> Shoe:
    counts = [counts[at] for at in without_faces(dict(enumerate(x.label for x in counts)))]
    seen = set()
    for row, label, _ in counts:
        if (name := str(card_named(label) or "Faces")) in seen:
            raise BaccaratError(f"row {row}: the label {name} is given twice; keep one")
        seen.add(name)
    labels = [count.label for count in counts]
    refuse_column_numbers(labels, [count.number for count in counts])
    by_card = Counter[Card]()
    for card, count in zip(cards_of_labels(labels, tens), counts, strict=True):
        by_card[card] += count.number
    return Shoe.of_counts(by_card, tens="rank")


def _counts_cards_left(table: Table) -> bool:
    at = table.columns.get("count")
    return at is not None and bool(re.fullmatch(LEFT, simplify(table.header[at])))


def _refuse_cards_dealt(table: Table, rows: list[Row]) -> None:
    at = None if "count" in table.columns or cards_across(table) else table.columns.get("dealt")
    if called := counts_called(DEALT, table, rows, at):
        raise BaccaratError(
            f"{quoted(called[0])} could be the cards gone from a shoe, or those in it; "
            f"give cards that are gone to `remove_file`, or else {called[1]}"
        )


def _check_dealt(table: Table, rows: list[Row], shoe: Shoe) -> None:
    """Refuse counts that may still include the cards that the file says were dealt."""
    if (at := table.columns.get("dealt")) is None:
        return
    cells = [cells[at] or "0" for _, cells in rows if not is_total_row(cells)]
    # The counts do allow for those cards if only the two together make whole decks.
    if all(cell.isdecimal() and len(cell) < 10 for cell in cells):
        dealt = sum(map(int, cells))
        if not dealt or (shoe.size % len(DECK) and (shoe.size + dealt) % len(DECK) == 0):
            return
    raise BaccaratError(
        f"the counts may or may not still include the cards in {quoted(table.header[at])}; "
        f"take those out, or add {column_flag('dealt', '')} if the counts are what is left"
    )
