"""This module reads the files that list cards, for `--cards` and `--remove-file`."""

from collections import Counter
from collections.abc import Set
from dataclasses import replace
from typing import Unpack

from ..arguments import Source
from ..errors import BaccaratError, note
from ..game.cards import CountedCards, card_named, parse_card, settle_plurals
from ..game.faults import Faults
from ..game.typed_cards import NumberOrCard, check_lines, parse_line
from .card_labels import count_columns
from .cells import Row, is_number, is_total, line_of_cards, row_text
from .header import TableKind, column_flag, flag_for
from .logs import LOG, cards_in_log
from .logs.words import starts_shoe
from .shoes import (
    CARD,
    COUNT,
    DEALT,
    LEFT,
    cards_across,
    column_for,
    is_grid,
    label_of,
    names_columns,
    read_counts,
    read_rows,
    unknown_columns,
)
from .stated import StatedSetting
from .table import InputTable, Reading, open_table


class CardCounts(Counter[str]):
    """This counts the cards in a file. `stated` holds the file's settings, like "Decks: 6"."""

    stated: tuple[StatedSetting, ...] = ()


def _is_header(cells: list[str], roles: Set[str]) -> bool:
    # Loose cards can look like a header of cards, unless that names every value in order.
    ranks = "".join(str(card_named(label)) for label in count_columns(cells).values())
    return (
        "A23456789" in ranks or is_grid(cells) or _has_hands(roles) or names_columns(cells, roles)
    )


def _has_hands(roles: Set[str]) -> bool:
    return roles >= {"p1", "b1"} or roles >= {"player_cards", "banker_cards"}


# Any role of a hand log can be named, but a list looks for the headings of only a few.
_ROLES: dict[str, str | tuple[str, ...]] = dict.fromkeys(LOG.roles, "")
_ROLES |= {role: LOG.roles[role] for role in ("shoe", "p1", "b1", "player_cards", "banker_cards")}
_ROLES |= {
    "card": (*CARD, "cards"),
    "suit": "suits?",
    "count": f"{COUNT}|{LEFT}|{DEALT}",
}
CARD_LIST = TableKind(
    roles=_ROLES,
    is_header=_is_header,
    labels=("suit", "shoe"),
    has_spaces=False,
    has_any_keys=True,
)


def read_cards(source: Source, **reading: Unpack[Reading]) -> CardCounts:
    """Read a list of cards, and count each, for `Shoe.of_cards` or `Shoe.remove`.

    `source`, `columns`, `sheet` and `hidden_rows` are as for `read_shoe`. With
    `columns={"count": ""}`, the file has no counts, and every number among its cards is a card.

    >>> Shoe.of_decks(8).remove(read_cards("examples/dealt.txt")).size
    406
    """
    return read_card_list(source, reading)


def read_card_list(
    source: Source, reading: Reading, to_remove: bool = False, shares_columns: bool = False
) -> CardCounts:
    """Read a file that lists cards, and return the count of each card.

    `to_remove` means that the cards will be removed from a shoe. A column of counts with a heading
    like "remaining" is then refused.
    """
    with open_table(source, replace(CARD_LIST, shares_columns=shares_columns), **reading) as table:
        if _has_hands(table.columns.keys()):
            counted = [(card, 1) for card in cards_in_log(table.read_as(LOG))]
        else:
            counted = _read_list(table, to_remove)
    if not counted:
        note(f"{table.name} lists no cards")
    cards = CardCounts()
    for card, count in counted:
        cards[str(card)] += count
    cards.stated = tuple(table.stated.settings)
    return cards


def _read_list(table: InputTable, to_remove: bool) -> CountedCards:
    """Return each card with its count, from a table of counts, a column of cards or plain lines."""
    rows, columns = _rows_of_one_shoe(table, read_rows(table, keep=starts_shoe)), table.columns
    if not rows and table.left_out:
        raise BaccaratError("no row holds cards; write them like 5H KD 9, or as 5=12")
    if "count" in columns and "card" not in columns and table.header and not unknown_columns(table):
        columns["card"] = columns.pop("count")  # A lone heading like "dealt" is over the cards.
    if rows and ("count" in columns or is_grid(table.header) or cards_across(table)):
        counts = read_counts(table, rows, refused=LEFT if to_remove else "")
        cards = settle_plurals(list(map(parse_card, counts)), list(counts), False)
        return list(zip(cards, counts.values(), strict=True))
    return _read_column(table, rows) if table.header or columns else _read_loose(table, rows)


def _rows_of_one_shoe(table: InputTable, rows: list[Row]) -> list[Row]:
    """Return the rows without a leading "new shoe" row. Refuse a file with a second shoe."""
    if rows and starts_shoe(row_text(rows[0][1])):
        table.leave_out(rows.pop(0))
    at = table.columns.get("shoe")
    for number, cells in rows:
        if starts_shoe(row_text(cells)) or (
            at is not None and cells[at] not in ("", rows[0][1][at])
        ):
            raise BaccaratError(f"row {number} starts another shoe; keep the cards of one")
    return rows


def _read_column(table: InputTable, rows: list[Row]) -> CountedCards:
    """Return (card, count) pairs from the table's column of cards.

    The table is refused if an unrecognised column also appears to hold cards or counts.
    """
    for row in [row for row in rows if any(is_total(x.rstrip(",; 0123456789")) for x in row[1])]:
        table.leave_out(row)
        rows.remove(row)
    column_for("card", table)
    for at in [] if "count" in table.chosen else unknown_columns(table):
        cells = [cells[at] for _, cells in rows if cells[at]]
        if any(x.isdecimal() or card_named(x.split()[0]) for x in cells):
            raise BaccaratError(
                f"column {at + 1} could hold counts or more cards; add "
                f"{flag_for('count', table.header, at)} if it counts the cards, or "
                f"{column_flag('count', '')} to leave it out"
            )
    table.note_unused()
    return _parse_lines([(n, label_of(table, cells)) for n, cells in rows], numbers_are_cards=True)


def _read_loose(table: InputTable, rows: list[Row]) -> CountedCards:
    """Read a file that has no header, in which each line lists cards like `5H KD 9=2`."""
    lines = [(n, line_of_cards(cells)) for n, cells in rows]
    numbers_are_cards = "count" in table.chosen
    try:
        are_numbers = rows[1:] and all(is_number(x) for _, cells in rows[1:] for x in cells if x)
        if are_numbers and count_columns(rows[0][1]) and not numbers_are_cards:
            raise NumberOrCard("this could be cards, or counts under their cards; write K=3")
        return _parse_lines(lines, numbers_are_cards)
    except NumberOrCard as error:
        raise BaccaratError(
            f"{error.message}; or add {column_flag('count', '')} if every number is a card, "
            f"or {column_flag('count', 2)} for lines like K,3"
        ) from None


def _parse_lines(lines: list[tuple[int, str]], numbers_are_cards: bool) -> CountedCards:
    check_lines(lines, numbers_are_cards)
    counted, faults = [], Faults()
    for number, text in lines:
        with faults.at(f"row {number}"):
            if not text:
                raise BaccaratError("it has no card; fill it in or delete it")
            counted += parse_line(text, numbers_are_cards)
    faults.finish()
    return counted
