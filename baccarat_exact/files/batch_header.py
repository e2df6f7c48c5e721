"""This module settles, by the headings alone, which cells of a batch count which cards."""

from collections.abc import Iterable, Iterator, Mapping, Set
from itertools import chain, islice, zip_longest
from typing import NamedTuple

from ..errors import BaccaratError, note, quoted
from ..game.cards import ANY_TEN, Card
from .card_labels import card_heading, cards_of_labels, count_columns, unnamed, without_faces
from .cells import Row, is_number, is_total, row_text
from .header import HEADER_ROWS, TableKind, column_flag
from .table import Table

_CARD_ROLES = dict.fromkeys("a23456789tjqk0", "")
_ROLES: dict[str, str | tuple[str, ...]] = {
    "card": ("card", "rank", "value", "cards"),
    "suit": "suit",
    "points": ("points", "value"),
    "total": ("total", "totalcards", "cards"),
    "label": "",
    **_CARD_ROLES,
}


def batch_kind(columns: Mapping[str, str | int]) -> TableKind:
    """Describe a batch. If the user names a column of cards, a row like T,9,7 is no header."""

    def is_header(cells: list[str], roles: Set[str]) -> bool:
        heads_cards = count_columns(cells) or roles & _CARD_ROLES.keys()
        return bool("card" in roles or (heads_cards and not columns.get("card")))

    return TableKind(_ROLES, is_header, labels=("card", "suit", "label"))


class BatchLayout(NamedTuple):
    """This is a batch as rows of one shoe each, whichever way its file runs."""

    headings: list[str]
    rows: Iterable[Row]
    shoe_in: str
    """This is "row" or "column", which is what the numbers of `rows` count in the file."""
    cards: dict[int, Card]
    """This gives the card that each column of counts is for."""
    labels: dict[str, int]
    total: int | None
    """This is the column that gives each shoe's size."""
    decks: int | None = None


def find_layout(table: Table, tens: str | None) -> BatchLayout:
    """Return the layout of a table. Its totals are kept among its rows, to be checked."""
    rows = table.rows(keep=lambda cells: is_total(next(filter(None, cells))))
    if not table.chosen.get("card") and (counted := _card_columns(table)):
        return _by_row(table, rows, counted, tens)
    if "card" in table.columns:
        return _by_column(table, list(islice(rows, HEADER_ROWS)), tens)
    raise BaccaratError(
        "no header labels the counts; give a column for each card, like A,2,3,4,5,6,7,8,9,T, "
        f"or if each column is a shoe, name the column of cards with {column_flag('card')}"
    )


def _card_columns(table: Table) -> dict[int, str]:
    """Return the label of each column that its heading, or the user, gives to a card."""
    chosen = {at: role.upper() for role, at in table.columns.items() if role in _CARD_ROLES}
    if not (chosen or count_columns(table.header)):
        return {}
    labels = {}
    for at, heading in enumerate(table.header):
        label = card_heading(heading)
        if label and at not in table.columns.values() and label.lower() not in table.chosen:
            labels[at] = label
    card = table.columns.get("card")
    if card not in (None, table.columns.get("total")) and "".join(labels.values()).isdecimal():
        raise BaccaratError(
            "the numbers in the header could be cards, or could number the shoes; add "
            f"{column_flag('card', '')} if they are cards, or else {column_flag('card', card + 1)}"
        )
    return dict(sorted((labels | chosen).items()))


def _cards(labels: dict[int, str], tens: str | None) -> dict[int, Card]:
    labels = without_faces(labels)
    return dict(zip(labels, cards_of_labels(list(labels.values()), tens), strict=True))


def _by_row(
    table: Table, rows: Iterator[Row], counted: dict[int, str], tens: str | None
) -> BatchLayout:
    """Make labels of the other columns, but refuse any that may well be counts."""
    cards, first, labels = _cards(counted, tens), list(islice(rows, HEADER_ROWS)), dict[str, int]()
    headings = table.header or [""] * (max(table.columns.values()) + 1)
    for at, heading in enumerate(headings):
        if at not in cards and (heading or any(cells[at] for _, cells in first)):
            name = heading or f"column_{at + 1}"
            labels[f"{name}_{at + 1}" if name in labels else name] = at
    known = {*table.columns.values(), *dict(table.setting_columns)}
    others = [at for at in labels.values() if at > min(cards) and at not in known]
    if others and others[0] < max(cards) and (missing := unnamed(list(cards.values()))):
        raise BaccaratError(
            f"the column {quoted(headings[others[0]])} stands among the counts, and {missing[0]} "
            f"has none; correct its heading, or add {column_flag('label', others[0] + 1)}"
        )
    names, last = ", ".join(quoted(headings[at] or at + 1) for at in others[:10]), max(cards)
    ends_in_tens = tens is None and cards[last] == ANY_TEN and counted[last].upper() in ("10", "T")
    numeric = [at for at in others if all(cells[at].isdecimal() for _, cells in first)]
    if ends_in_tens and numeric[:3] == [last + 1, last + 2, last + 3]:
        raise BaccaratError(
            f"{names} could be the jacks, queens and kings; if so, head them J, Q and K, "
            'and if they are labels, add `tens="value"`'
        )
    if others:
        note(f"columns that name no card are left out of the counts: {names}")
    decks = next((at for at, name in table.setting_columns if name == "decks"), None)
    total = table.columns.get("total")
    return BatchLayout(headings, chain(first, rows), "row", cards, labels, total, decks)


def _by_column(table: Table, rows: list[Row], tens: str | None) -> BatchLayout:
    """Turn a table that has a shoe in each column, so that each heading names a row."""
    card, suit = table.columns["card"], table.columns.get("suit")
    headings, counted, total = ["name"], {}, None
    for at, (number, cells) in enumerate(rows, 1):
        headings.append(cells[card] if suit is None else f"{cells[card]} {cells[suit]}".strip())
        if is_total(headings[at]) and total is None:
            total = at
        elif label := card_heading(headings[at]):
            counted[at] = label
        else:
            raise BaccaratError(
                f"row {number} names no card: {quoted(row_text(cells))}; correct it"
            )
    if not counted:
        raise BaccaratError("there are no rows under the header; add one for each card")
    names = table.header or [f"column_{at + 1}" for at in range(len(rows[0][1]))]
    others = {at for role, at in table.columns.items() if role != "total"}
    others |= dict(table.setting_columns).keys()
    shoes = []
    for at, column in enumerate(zip_longest(names, *(cells for _, cells in rows), fillvalue="")):
        if column[0] and at not in others and any(map(is_number, column[1:])):
            shoes.append((at + 1, list(column)))
    table.note_unused(number - 1 for number, _ in shoes)
    total = None if table.chosen.get("total") == "" else total
    return BatchLayout(headings, shoes, "column", _cards(counted, tens), {"name": 0}, total)
