"""This module reads a shoe from a table of counts."""

import re
from collections import Counter
from collections.abc import Set
from typing import Unpack

from ..arguments import Source, as_tens
from ..errors import BaccaratError, quoted
from ..game.cards import Card, card_named
from ..game.shoe import Shoe
from .card_labels import cards_of_labels, count_columns, refuse_column_numbers, without_faces
from .cells import simplify
from .counts import CARD, COUNT, DEALT, LEFT, POINTS, is_grid, names_columns, read_counts, read_rows
from .header import TableKind, column_flag, flag_for
from .stated import check_settings
from .table import Reading, Table, open_table

_ROLES: dict[str, str | tuple[str, ...]] = {
    "card": CARD,
    "suit": "suits?",
    "count": f"{COUNT}|{LEFT}",
    "dealt": DEALT,
}


def read_shoe(source: Source, *, tens: str | None = None, **reading: Unpack[Reading]) -> Shoe:
    """Read a shoe from a table of counts.

    `source` is a CSV, JSON or xlsx file, an open stream or a DataFrame. `tens` says whether a T
    is the "rank" or the "value". `columns` names the column of a role, as in {"count": "Left"},
    `sheet` names a workbook's sheet, and `hidden_rows` is "read" or "skip".

    >>> read_shoe("examples/shoe-by-suit.csv").counts["AS"]
    6
    """
    has_named_counts = (reading.get("columns") or {}).get("count")

    def is_header(cells: list[str], roles: Set[str]) -> object:
        is_all_cards = len(set(map(card_named, cells))) > 2 and all(map(card_named, cells))
        is_wide = not has_named_counts and (is_all_cards or count_columns(cells))
        return is_wide or is_grid(cells) or (cells[1:] and names_columns(cells, roles))

    kind = TableKind(_ROLES, is_header, labels=("card", "suit"), has_any_keys=True)
    with open_table(source, kind, **reading) as table:
        _refuse_cards_dealt(table)
        counts = read_counts(table, read_rows(table), wrong=f"{DEALT}|{POINTS}")
        labels = list(without_faces(dict(enumerate(counts))).values())
        refuse_column_numbers(labels, list(counts.values()))
        by_card = Counter[Card]()
        for label, card in zip(labels, cards_of_labels(labels, as_tens(tens)), strict=True):
            by_card[card] += counts[label]
        shoe = Shoe.of_counts(by_card, tens="rank")
    # The decks are about these counts, and not about a shoe that is later made from them.
    check_settings(table.stated.settings, shoe)
    return shoe.with_stated([each for each in table.stated.settings if each.name != "decks"])


def _refuse_cards_dealt(table: Table) -> None:
    """Refuse a column of the cards dealt, unless the counts are plainly those of the cards left."""
    at, count_at = table.columns.get("dealt"), table.columns.get("count")
    if at is None or "count" in table.chosen or not table.header:
        return
    if count_at is None or not re.fullmatch(LEFT, simplify(table.header[count_at])):
        raise BaccaratError(
            f"{quoted(table.header[at])} counts cards that may or may not be in the shoe; add "
            f"{column_flag('dealt', '')} if the other counts are what is left, or "
            f"{flag_for('count', table.header, at)} if these are the shoe"
        )
