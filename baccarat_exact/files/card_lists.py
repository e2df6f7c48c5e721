"""This module reads a list of cards: loose cards, a column of a table, counts or a hand log."""

import re
from collections import Counter
from collections.abc import Set
from itertools import pairwise
from typing import Unpack

from ..arguments import Source
from ..errors import BaccaratError, note, quoted
from ..game.cards import Tally, card_named, parse_card, settle_plurals
from ..game.mentions import Faults
from ..game.typed_cards import NumberOrCard, check_lines, parse_line
from .card_columns import (
    CARD,
    COUNT,
    DEALT,
    LEFT,
    find_card_column,
    is_lettered,
    label_of,
    names_columns,
    possible_counts,
    unused_columns,
)
from .card_labels import count_columns
from .cells import Row, is_number, row_text, simplify
from .counts import cards_across, counts_called, counts_in, is_grid, is_total_row, read_rows
from .header import TableKind, column_flag, flag_for
from .logs import LOG, cards_in_log
from .logs.words import starts_shoe
from .stated import Setting
from .table import Reading, Table, open_table


class CardCounts(Counter[str]):
    """The number of each card in a file. A shoe that uses them keeps what the file `stated`."""

    stated: tuple[Setting, ...] = ()


def _is_header(cells: list[str], roles: Set[str]) -> bool:
    words = row_text(cells).split()
    if words and simplify(words[0]) == "cards" and card_named(words[-1]):
        return False  # This is a title, such as "Cards, table five".
    # Loose cards can look like a header of cards, unless that names every value in order.
    labels = count_columns(cells)
    values = [card.value for x in labels.values() if (card := card_named(x)) and not card.suit]
    names_values = "123456789" in "".join(map(str, values)) and any(map(is_lettered, cells))
    return names_values or is_grid(cells) or _has_hands(roles) or names_columns(cells, roles)


def _has_hands(roles: Set[str]) -> bool:
    return roles >= {"p1", "b1"} or roles >= {"player_cards", "banker_cards"}


# Any role of a hand log can be named, but a list looks for the headings of only a few.
_ROLES: dict[str, str | tuple[str, ...]] = dict.fromkeys(LOG.roles, "")
_ROLES |= {role: LOG.roles[role] for role in ("shoe", "p1", "b1", "player_cards", "banker_cards")}
_ROLES |= {"card": (*CARD, "cards"), "suit": "suits?", "count": f"{COUNT}|{LEFT}|{DEALT}"}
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


def read_card_list(source: Source, reading: Reading, to_remove: bool = False) -> CardCounts:
    """Read a list of cards. Those that are `to_remove` may not be called the cards left."""
    with open_table(source, CARD_LIST, **reading) as table:
        if _has_hands(table.columns.keys()):
            tally = [(card, 1) for card in cards_in_log(table.read_as(LOG))]
        else:
            tally = _read_list(table, to_remove)
    if not tally:
        note(f"{table.name} lists no cards")
    cards = CardCounts()
    for card, count in tally:
        cards[str(card)] += count
    cards.stated = tuple(table.stated.settings)
    return cards


def _read_list(table: Table, to_remove: bool) -> Tally:
    rows = _of_one_shoe(table, read_rows(table, keep=starts_shoe))
    if to_remove and "count" not in table.chosen:
        _refuse_cards_left(table, rows)
    if not rows and table.left_out:
        raise BaccaratError("no row holds cards; write them like 5H KD 9, or as 5=12")
    return _cards_in(table, rows) if rows else []


def _refuse_cards_left(table: Table, rows: list[Row]) -> None:
    if called := counts_called(LEFT, table, rows, table.columns.get("count")):
        raise BaccaratError(
            f"{quoted(called[0])} could be the cards in a shoe, or those gone from it; "
            f"give cards that are left as the `shoe`, or else {called[1]}"
        )


def _of_one_shoe(table: Table, rows: list[Row]) -> list[Row]:
    """Leave out a row like "# new shoe" before or after the cards, and refuse one among them."""
    cards = [row for row in rows if not starts_shoe(row_text(row[1]))]
    for number, cells in rows:
        if starts_shoe(row_text(cells)):
            if cards and cards[0][0] < number < cards[-1][0]:
                raise BaccaratError(f"row {number} starts another shoe; keep the cards of one")
            table.leave_out((number, cells))
    if (at := table.columns.get("shoe")) is not None and len({x[at] for _, x in cards} - {""}) > 1:
        raise BaccaratError("the column of shoes names several; keep the rows of one")
    return cards


def _cards_in(table: Table, rows: list[Row]) -> Tally:
    """Choose the layout by the header, and return the cards."""
    columns = table.columns
    if is_grid(table.header) or cards_across(table):
        return _counted(table, rows)
    if not table.header and not columns:
        is_counted = "count" not in table.chosen and _is_card_and_count(rows)
        return _counted(table, rows) if is_counted else _loose(table, rows)
    if table.header and "card" not in columns and "count" in columns:
        is_alone = len(table.header) - len(table.setting_columns) == 1
        if is_alone or is_lettered(rows[0][1][columns["count"]]):
            columns["card"] = columns.pop("count")  # A heading like "dealt" is over the cards.
    return _counted(table, rows) if "count" in columns else _listed(table, rows)


def _is_card_and_count(rows: list[Row]) -> bool:
    """Return whether each row is a card and a count, as in A,32, or as in 5,12 beside K,3."""
    if not all(len(cells) == 2 and is_number(cells[1]) for _, cells in rows):
        return False
    has_letters = any(is_lettered(cells[0]) for _, cells in rows)
    # Where the faces are written as letters, 11 to 13 are no cards either.
    counts = [cells[1] for _, cells in rows]
    return any(not card_named(x) or (has_letters and x in ("11", "12", "13")) for x in counts)


def _counted(table: Table, rows: list[Row]) -> Tally:
    counts = counts_in(table, rows)
    labels = [count.label for count in counts]
    cards = settle_plurals(list(map(parse_card, labels)), labels, False)
    numbers = [str(count.number) for count in counts]
    may_run = len(set(cards)) < len(cards) or (len(cards) > 3 and _is_numbering(numbers))
    if may_run and "count" in table.columns and "count" not in table.chosen:
        flag = flag_for("count", table.header, table.columns["count"])
        raise BaccaratError(
            "the numbers beside the cards could be their counts, or a running count; "
            f"add {flag} if they are counts, or {column_flag('count', '')} if each row is one card"
        )
    return [(card, count.number) for card, count in zip(cards, counts, strict=True)]


def _listed(table: Table, rows: list[Row]) -> Tally:
    """Read a column of cards that has no counts beside it."""
    card_at, header = find_card_column(table, rows), table.header
    for row in [row for row in rows if is_total_row(row[1])]:
        table.leave_out(row)
    rows = [row for row in rows if not is_total_row(row[1])]
    others = unused_columns(table)
    # A single letter may be something else, as T is for a tie.
    outside = (x[at] for _, x in rows for at in others if len(x[at]) > 1 and is_lettered(x[at]))
    if "card" not in table.chosen and any(outside):
        raise BaccaratError(
            f"there are cards outside the column {quoted(header[card_at])}; delete the "
            f"header to use them all, or add {flag_for('card', header, card_at)}"
        )
    for at in [] if "count" in table.chosen else possible_counts(table, rows):
        numbers = [cells[at] for _, cells in rows]
        if simplify(header[at]) not in ("", "n", "number") or not _is_numbering(numbers):
            raise BaccaratError(
                f"column {at + 1} could count the cards; add {flag_for('count', header, at)} "
                f"if it does, or {column_flag('count', '')} if each row is one card"
            )
    table.note_unused(rows=rows)
    return _parse_lines([(n, label_of(table, cells)) for n, cells in rows], numbers_are_cards=True)


def _is_numbering(cells: list[str]) -> bool:
    """Return whether some cells count up or down by one, as the numbers of rows do."""
    numbers = [int(cell) if cell.isdecimal() and len(cell) < 10 else -9 for cell in cells]
    return {after - before for before, after in pairwise(numbers)} in ({1}, {-1})


def _loose(table: Table, rows: list[Row]) -> Tally:
    """Read a file with no header by the grammar of typed cards."""
    lines = [(n, re.sub(r"\s#\s.*", "", ", ".join(filter(None, cells)))) for n, cells in rows]
    try:
        if "count" not in table.chosen and _could_be_counts([cells for _, cells in rows]):
            raise NumberOrCard("this could be cards, or counts under their cards; write K=3")
        return _parse_lines(lines, numbers_are_cards="count" in table.chosen)
    except NumberOrCard as error:
        flags = f"{column_flag('count', '')} if every number is a card"
        if all(len(cells) == 2 for _, cells in rows):
            at = 2 if all(is_number(cells[1]) for _, cells in rows) else 1
            flags += f", or {column_flag('count', at)} if that column is counts"
        raise BaccaratError(f"{error.message}; or add {flags}") from None


def _could_be_counts(table: list[list[str]]) -> bool:
    first, *others = table
    are_numbers = all(len(x) == len(first) and all(map(is_number, x)) for x in others)
    return bool(others and are_numbers and count_columns(first))


def _parse_lines(lines: list[tuple[int, str]], numbers_are_cards: bool) -> Tally:
    check_lines(lines, numbers_are_cards)
    tally, faults = [], Faults()
    for number, text in lines:
        try:
            if not text:
                raise BaccaratError("it has no card; fill it in or delete it")
            tally += parse_line(text, numbers_are_cards)
        except NumberOrCard as error:
            raise NumberOrCard(f"row {number}: {error.message}") from None
        except BaccaratError as error:
            faults.add(f"row {number}", error.message)
    faults.finish()
    return tally
