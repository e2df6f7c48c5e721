"""This module reads a table of counts: a row for each card, a column for each, or a grid."""

import re
from collections import Counter
from collections.abc import Callable
from itertools import islice, takewhile
from typing import NamedTuple

from ..errors import BaccaratError, located, quoted
from ..game.cards import VALUES, card_named, parse_card, split_labelled, suit_named
from ..game.mentions import Faults
from ..quantities import parse_count
from .card_columns import (
    are_points,
    find_card_column,
    find_count_column,
    label_of,
    names_other,
    unused_columns,
)
from .card_labels import card_heading, is_faces, without_faces
from .cells import Row, is_lost, is_number, is_total, row_text, simplify
from .header import flag_for
from .stated import settings_in_title
from .table import Table

MAX_ROWS = 100_000
MAX_COLUMNS = 200


class Count(NamedTuple):
    """One count in a file, with its card's label as the file spells it."""

    row: int
    label: str
    number: int


def is_grid(cells: list[str]) -> bool:
    return len(_suit_columns(cells)) > 1


def is_title(cells: list[str]) -> bool:
    """Return whether a row is a title: it states a setting, or half of it is words, not cards."""
    text = row_text(cells)[:1000].partition(" # ")[0]
    tokens = re.findall(r"[^\s,;|\[\](){}\"]+", re.sub("(?i) of ", "_of_", text))
    others = [x for x in tokens if not card_named(re.split("[-=:]", x)[0].strip("'."))]
    has_word = any(re.search(r"[^\W\d_]{3}|[\u3400-\u9fff]", x) for x in others)
    is_counted = len(tokens) > 1 and any(is_number(x) or card_named(x) for x in cells)
    is_prose = has_word and 2 * len(others) >= len(tokens) and not (is_counted or is_lost(text))
    return is_prose or bool(settings_in_title(text))


def read_rows(table: Table, keep: Callable[[str], bool] = lambda text: False) -> list[Row]:
    """Return all the rows of data and of totals, and any comments that the caller would `keep`."""
    for number, cells in table.titles:
        if card_named(row_text(cells).split()[0]) and not is_title(cells):
            raise BaccaratError(f"row {number} stands above the header; move it down, or delete it")
    kept = table.rows(keep=lambda cells: is_total_row(cells) or keep(row_text(cells)))
    rows = list(islice(kept, MAX_ROWS + 1))
    if len(rows) > MAX_ROWS:
        raise BaccaratError(f"the file has too many rows; the limit is {MAX_ROWS:,}")
    if len(table.header) > MAX_COLUMNS:
        raise BaccaratError(f"the table has too many columns; the limit is {MAX_COLUMNS}")
    titles = [] if table.header else list(takewhile(lambda row: is_title(row[1]), rows))
    for row in titles:
        table.leave_out(row)
    return rows[len(titles) :]


def is_total_row(cells: list[str]) -> bool:
    return any(map(is_total, cells))


def cards_across(table: Table) -> dict[int, str]:
    """Return the label of each column that counts a card, unless the cards run down a column."""
    if table.columns.keys() >= {"card", "count"} or any(map(table.chosen.get, ("card", "count"))):
        return {}
    labels = {at: label for at, x in enumerate(table.header) if (label := card_heading(x))}
    cards = sum(not is_faces(label) for label in labels.values())
    # Beside a column of cards, one heading such as pandas' 0 is no card.
    return without_faces(labels) if cards > 1 or (cards and "card" not in table.columns) else {}


def counts_called(
    pattern: str, table: Table, rows: list[Row], at: int | None
) -> tuple[str, str] | None:
    """Return what the counts are called, if that matches, and how to use them all the same.

    They go by the heading of their column `at`, or else by their JSON key or their row's label.
    """
    if at is not None and table.header:
        names, fix = [table.header[at]], f"add {flag_for('count', table.header, at)}"
    else:
        keys = [table.header[at].rpartition(".")[0] for at in cards_across(table)]
        names, fix = [*keys, *(cells[0] for _, cells in rows[:1])], "call them 'count'"
    return next(((name, fix) for name in names if re.fullmatch(pattern, simplify(name))), None)


def counts_in(table: Table, rows: list[Row]) -> list[Count]:
    """Return the counts under the table's header, whose headings alone decide the layout."""
    while rows and row_text(rows[-1][1]) in rows[-1][1] and is_title(rows[-1][1]):
        table.leave_out(rows.pop())  # A remark stands below the table.
    if not rows:
        raise BaccaratError("there are no counts; give rows like A,32 under the header card,count")
    header = table.header
    if not header:
        return _counts_without_header(table, rows)
    if is_grid(header):
        at = find_card_column(table, rows, taken=_suit_columns(header).keys())
        table.note_unused([at, *_suit_columns(header), *_total_columns(header)])
        return _read_cells(rows, _suit_columns(header), lambda cells: cells[at], header)
    if labels := cards_across(table):
        return _counts_across(table, rows, labels)
    return _counts_down(table, rows)


def _suit_columns(header: list[str]) -> dict[int, str]:
    return {at: heading for at, heading in enumerate(header) if suit_named(heading)}


def _total_columns(header: list[str]) -> list[int]:
    return [
        at for at, heading in enumerate(header) if is_total(heading) or simplify(heading) == "cards"
    ]


def _counts_down(table: Table, rows: list[Row]) -> list[Count]:
    """Read a row for each card."""
    at = find_count_column(table, rows)
    table.note_unused(rows=rows)
    return _read_cells(rows, {at: ""}, lambda cells: label_of(table, cells))


def _counts_across(table: Table, rows: list[Row], labels: dict[int, str]) -> list[Count]:
    """Read a column for each card: either one row of counts, or a row for each suit."""
    header, first = table.header, rows[0][1]
    keys = {header[at].removesuffix(label).rpartition(".")[0] for at, label in labels.items()}
    if len(keys) > 1:
        raise BaccaratError("several keys hold counts of cards; keep those of one shoe")
    suit = next((at for at, x in enumerate(first) if suit_named(x) and at not in labels), None)
    others = [number for number, cells in rows[1:] if not is_total_row(cells)]
    if others and suit is None:
        raise BaccaratError(
            f"row {others[0]} is a second shoe; keep one, or give the file to 'batch'"
        )
    pairs = [(label, first[at]) for at, label in labels.items()]
    if len(pairs) >= len(VALUES) and are_points(pairs) and "count" not in map(simplify, first):
        raise BaccaratError("these could be the cards' points, or counts; label the row 'count'")
    for at in [] if any(keys) else unused_columns(table):
        is_known = (
            card_heading(header[at]) or at in _total_columns(header) or names_other(header[at])
        )
        if not is_known and is_number(first[at]) and (at > min(labels) or is_lost(header[at])):
            raise BaccaratError(
                f"column {at + 1}, {quoted(header[at])}, has a count but names no card; "
                "head it with a card, or move it to the left of the cards if it is a label"
            )
    table.note_unused([*labels, *_total_columns(header), *([] if suit is None else [suit])])
    return _read_cells(rows, labels, lambda cells: "" if suit is None else cells[suit], header)


def _counts_without_header(table: Table, rows: list[Row]) -> list[Count]:
    """Read lines like A=32 or A,32, or else one row of a few cards above their counts."""
    if rows[0][1] == ["", "0"] and rows[1:]:  # pandas puts this above a Series.
        table.leave_out(rows.pop(0))
    if not table.columns and re.search("[=:]", row_text(rows[0][1])):
        pairs = [(n, pair) for n, cells in rows for pair in split_labelled(row_text(cells))]
        rows = [(number, [label, count or ""]) for number, (label, count) in pairs]
        return _read_cells(rows, {1: ""}, lambda cells: cells[0])
    rows = [(n, cells[0].rsplit(None, 1) if len(cells) == 1 else cells) for n, cells in rows]
    width = max(len(cells) for _, cells in rows)
    if width > MAX_COLUMNS:
        raise BaccaratError(f"the table has too many columns; the limit is {MAX_COLUMNS}")
    rows = [(number, cells + [""] * (width - len(cells))) for number, cells in rows]
    first, last = rows[0][1], rows[-1][1]
    labels = {at: label for at, cell in enumerate(first) if (label := card_heading(cell))}
    is_across = len(rows) == 2 and len(labels) > 1 and all(is_number(last[at]) for at in labels)
    if is_across and not table.columns and not any(map(suit_named, first)):
        if width == 2 and card_named(last[0]):
            raise BaccaratError("the cards could run across or down; add the header card,count")
        table.header = first
        return _counts_across(table, rows[1:], labels)
    if width == 1 or (len(rows) == 1 and all(map(is_number, first))):
        raise BaccaratError(
            "the counts have no labels, and some sources list A..T, others 0..9; "
            "give rows like A,32 or a header like A,2,3"
        )
    table.header = [""] * width
    return _counts_down(table, rows)


def _read_cells(
    rows: list[Row],
    columns: dict[int, str],
    row_label: Callable[[list[str]], str],
    header: list[str] | None = None,
) -> list[Count]:
    """Read the counts in some columns, each labelled by its column and row. Check any totals."""
    counts, sums, totals, faults = [], Counter[int](), [], Faults()
    for row in rows:
        number, cells = row
        if is_total_row(cells) or (row is rows[-1] and not header and not row_label(cells)):
            totals.append(row)
            continue
        with faults.at(f"row {number}"):
            for at, heading in columns.items():
                label = " of ".join(filter(None, [row_label(cells), heading]))
                with located(label if is_faces(label) else str(parse_card(label))):
                    counts.append(Count(number, label, parse_count(cells[at])))
                sums[at] += counts[-1].number
            for at in _total_columns(header or []):
                _check_total(cells[at], sum(count.number for count in counts[-len(columns) :]))
    faults.finish()
    for number, cells in totals:
        stated = [at for at in [*columns, *_total_columns(header or [])] if cells[at]]
        with located(f"row {number}"):
            for at in stated:
                _check_total(cells[at], sums[at] if at in sums and stated[1:] else sums.total())
    return counts


def _check_total(stated: str, total: int) -> None:
    if stated and parse_count(stated) != total:
        raise BaccaratError(f"the total is {stated}, but the counts add up to {total}; correct one")
