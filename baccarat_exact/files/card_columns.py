"""This module finds the columns of a table that has a row for each card."""

import re
from collections.abc import Callable, Set

from ..errors import BaccaratError, quoted
from ..game.cards import card_named, suit_named
from .cells import Row, is_lost, is_number, row_text, simplify
from .header import column_flag, flag_for
from .stated import setting_named
from .table import Table

_OF = "(cards?|count|number|num|no|n|qty|times)?"
LEFT = f"{_OF}(remaining|remain|left|unseen|inshoe){_OF}(inshoe)?"
DEALT = f"{_OF}(removed?|dealt|seen|played|drawn|used|burnt|burned|gone|discarded){_OF}"
COUNT = (
    f"{_OF}(counts?|quantity|qty|copies|frequency|ofcards|anzahl|aantal|cantidad|quantité)|[数數]量"
)
CARD = ("card|cardname|karte|carte|carta|kaart|牌", "(card)?ranks?|rango?|denomination")
_POINTS = re.compile("face|(card|point)?(values?|points?)")
"""Such a heading may be over the cards, over their points or even over the counts."""
_NO_COUNTS = re.compile(
    "(id|index|unnamed0|no|nr|label|row|line|seq|order|position|hand|coup|round|game|shoe|table"
    "|seat|date|time|timestamp|tags?|weight|(running|true)count)(id|no|nr|num|number)?"
)


def names_columns(cells: list[str], roles: Set[str]) -> bool:
    """Return whether a row heads a table with a row for each card."""
    if any(is_number(cell) or card_named(cell) or is_lost(cell) for cell in cells):
        return False
    if "card" in roles:
        return True
    is_known = "count" in roles or "dealt" in roles
    is_known = is_known or any(_POINTS.fullmatch(simplify(x)) or setting_named(x) for x in cells)
    return is_known and not re.search(r" \d", row_text(cells))  # as in the title "Shoe 3, left"


def label_of(table: Table, cells: list[str]) -> str:
    """Return a row's card, joined with its suit if that has a column of its own."""
    label = cells[table.columns["card"]]
    suit = cells[table.columns["suit"]] if "suit" in table.columns else ""
    card = card_named(label)
    if not label or not suit or (card and card.suit == suit_named(suit)):
        return label
    return f"{label} of {suit}"


def possible_counts(table: Table, rows: list[Row]) -> list[int]:
    """Return the columns with no role that hold numbers, and whose heading says nothing else."""
    columns = _columns_of(table, rows, lambda cell: is_number(cell) and not _is_fraction(cell))
    return [
        at
        for at in columns
        if not names_other(table.header[at])
        and not are_points([(label_of(table, cells), cells[at]) for _, cells in rows])
    ]


def names_other(heading: str) -> bool:
    """Return whether a heading, such as "id" or "hand", is over numbers that count no cards."""
    return bool(_NO_COUNTS.fullmatch(simplify(heading)))


def are_points(pairs: list[tuple[str, str]]) -> bool:
    """Return whether the number beside each of several cards is only that card's value."""
    cards = [(card, cell) for label, cell in pairs if (card := card_named(label))]
    return len(cards) > 1 and all(cell in (str(x.value), str(x.value or 10)) for x, cell in cards)


def find_card_column(table: Table, rows: list[Row], taken: Set[int] = frozenset()) -> int:
    """Return the column with the role `card`. If none has it, the only one that fits gets it."""
    if "card" not in table.columns:
        columns = [at for at in _columns_of(table, rows, card_named) if at not in taken]
        lettered = [at for at in columns if any(is_lettered(cells[at]) for _, cells in rows)]
        headed = [at for at in columns if _POINTS.fullmatch(simplify(table.header[at]))]
        distinct = [at for at in columns if len({cells[at] for _, cells in rows}) == len(rows)]
        # With nothing above them to say otherwise, the cards come before their counts.
        in_order = columns[:1] if table.header == ["", ""] and not table.left_out else []
        candidates = lettered or (distinct if len(distinct) == 1 else headed or in_order or columns)
        table.columns["card"] = _only(table, "card", candidates)
    return table.columns["card"]


def find_count_column(table: Table, rows: list[Row]) -> int:
    """Return the column with the role `count`, and find those of the cards and suits as well."""
    card_at, suits = find_card_column(table, rows), _columns_of(table, rows, suit_named)
    if suits and "suit" not in table.columns and "suit" not in table.chosen:
        table.columns["suit"] = _only(table, "suit", suits)
    if "count" not in table.columns:
        columns = possible_counts(table, rows)
        headed = [at for at in columns if table.header[at]]
        table.columns["count"] = _only(table, "count", headed or columns)
    if table.columns["count"] == card_at:
        raise BaccaratError("one column cannot be both the card and the count; name two")
    return table.columns["count"]


def is_lettered(cell: str) -> bool:
    """Return whether a cell is a card that could not be a count, as K and 5h are."""
    return not is_number(cell) and card_named(cell) is not None


def _is_fraction(cell: str) -> bool:
    return bool(re.search(r"[.,]\d*[1-9]", cell)) and not re.search(r"(?i)e|,\d{3}$", cell)


def unused_columns(table: Table) -> list[int]:
    """Return the columns that have no role, and whose heading names no setting."""
    taken = table.columns.values()
    return [at for at, x in enumerate(table.header) if at not in taken and not setting_named(x)]


def _columns_of(table: Table, rows: list[Row], fits: Callable[[str], object]) -> list[int]:
    """Return the unused columns in which at least half of the cells fit."""
    columns = unused_columns(table)
    return [at for at in columns if 2 * sum(bool(fits(x[at])) for _, x in rows) >= len(rows)]


def _only(table: Table, role: str, columns: list[int]) -> int:
    if table.chosen.get(role) == "":
        raise BaccaratError(f"this file needs a column for the {role}; name one after {role}=")
    if len(columns) == 1:
        return columns[0]
    flags = " or ".join(flag_for(role, table.header, at) for at in columns[:4])
    raise BaccaratError(f"no column is headed {quoted(role)}; add {flags or column_flag(role)}")
