"""A table of labelled counts: long, wide, a grid of ranks and suits, or written as A=4."""

import re
from itertools import takewhile

from ..errors import BaccaratError, located, quoted
from ..game.cards import card_named, split_labelled, suit_named
from .columns import Columns
from .grids import grid_reading
from .headers import Roles, find_header
from .headings import ROLES, is_lettered, names_faces, role_of
from .readings import LabelledCount, Reading, hiding_cards
from .rows import (
    Row,
    RowKind,
    classify,
    is_broken,
    is_comment,
    is_number,
    names_total,
    without_comment,
)
from .settings import setting_named

MAX_COLUMNS = 200

_LONG = Roles(ROLES, [("card", "count"), ("card", "number")])


def counts_in(rows: list[Row], count_column: str | None = None) -> Reading:
    """The reading of the first layout that the rows have."""
    remarks = [row for row in rows if _kind(row[1]) is RowKind.TITLE]
    table = rectangle([row for row in rows if _kind(row[1]) is not RowKind.TITLE])
    if not table:
        raise BaccaratError("there is no table of counts; give rows like A,32")
    reading = (
        _assignments(table)
        or _long(table, _known_header(table), count_column)
        or grid_reading(table)
        or _wide(table, count_column)
        or _long(table, _first_entry(table), count_column)
    )
    if reading is None:
        raise BaccaratError(
            "the counts have no labels, and some sources list A..T, others 0..9; "
            "give rows like A,32 or a header like A,2,3"
        )
    reading.remarks += [*remarks, *hiding_cards(rows)]
    return reading.checked()


def rectangle(rows: list[Row]) -> list[Row]:
    """Without comments and empty columns, and all of one width."""
    kept = [row for row in rows if _kind(row[1]) is not RowKind.COMMENT]
    used = sorted({at for _, cells in kept for at, cell in enumerate(cells) if cell})
    if len(used) > MAX_COLUMNS:
        raise BaccaratError(f"the table has too many columns; the limit is {MAX_COLUMNS}")
    return [(n, [cells[at] if at < len(cells) else "" for at in used]) for n, cells in kept]


def _kind(cells: list[str]) -> RowKind:
    return classify(cells, lambda cells: _is_entry(next(filter(None, cells))))


def _is_entry(cell: str) -> bool:
    """Like "king: 4", "king 4" or a label that lacks its count."""
    label = re.split(r"[=:]|[\s,;|]+\d+(?:$|[,;|\t])", cell[:100])[0]
    return not is_comment(cell) and any(
        test(label) for test in (card_named, names_faces, names_total)
    )


def _assignments(rows: list[Row]) -> Reading | None:
    """Like `A=4` or `king: 4`."""
    titles = list(takewhile(lambda row: not re.search(r"[=:\d]", "".join(row[1])), rows))
    rows = rows[len(titles) :]
    if not rows or not all(re.search("[=:]", "".join(cells)) for _, cells in rows):
        return None
    if any(_labels(cells) for _, cells in titles):
        return None
    reading = Reading(remarks=titles)
    for number, cells in rows:
        with located(f"row {number}"):
            pairs = split_labelled(without_comment(" ".join(cells)))
        for label, count in pairs:
            reading.add(LabelledCount(number, label, count or ""))
    return reading


def _known_header(rows: list[Row]) -> int | None:
    """Where the rows begin, under a header that names both the cards and the counts."""
    wordy = (row for row in rows if not any(card_named(x) or suit_named(x) for x in row[1]))
    header = find_header(list(wordy), _LONG)
    return rows.index(header[:2]) + 1 if header else None


def _first_entry(rows: list[Row]) -> int | None:
    """Where the rows begin: at the first number, so that a mistyped label is not a title."""
    if len(rows[0][1]) < 2 or not any(card_named(cell) for _, cells in rows for cell in cells):
        return None
    if len(rows) == 1 and all(map(is_number, rows[0][1])) and len(rows[0][1]) > 2:
        return None
    could_be_header = [_could_be_header(cells) for _, cells in rows]
    starts = [at for at, could in enumerate(could_be_header) if not could]
    for at in starts:  # Above a heading for the cards, a title may hold numbers too.
        if at and could_be_header[at - 1] and "card" in map(role_of, rows[at - 1][1]):
            return at
    return min(starts, default=None)


def _could_be_header(cells: list[str]) -> bool:
    if cells == ["", "0"]:  # as pandas heads a series
        return True
    if all(map(is_broken, filter(None, cells))):
        return False
    return not any(is_number(cell) or (_is_entry(cell) and not role_of(cell)) for cell in cells)


def _long(rows: list[Row], start: int | None, count_column: str | None) -> Reading | None:
    """A row for each card, from the row at `start` on."""
    if start is None:
        return None
    header = rows[start - 1][1] if start else [""] * len(rows[0][1])
    body = [row for row in rows[start:] if row[1] != header]
    columns = Columns(header, body, of_shoe=True, wanted=count_column)
    counts, titles = columns.counts(), rows[: max(start - 1, 0)]
    if not (counts and body):
        raise BaccaratError("no column holds the counts; give rows like A,32 under card,count")
    for number, cells in titles:
        if card_named(cells[columns.card.at]) and is_number(cells[counts.at]):
            raise BaccaratError(f"row {number} stands above the header; move it down, or delete it")
    reading = columns.reading(counts)
    reading.remarks += titles
    return reading


def _wide(rows: list[Row], count_column: str | None) -> Reading | None:
    """Labels across the first row that has any, and the counts under them."""
    if count_column is not None and len(rows[0][1]) == 2:
        return None  # Two columns run down if one of them is named as the counts.
    start = next((at for at, (_, cells) in enumerate(rows) if _has_labels(cells)), len(rows))
    if len(rows) < start + 2 or not _is_wide([cells for _, cells in rows[start:]]):
        return None
    (top, header), (number, counts), *others = rows[start:]
    above = rows[start - 1][1] if start else []
    if len(others) > 1 and all(above[1:]) and "count" in map(role_of, above):
        return None  # These are small numbers under a header, and no labels.
    reading = Reading(remarks=rows[:start])
    for extra, cells in others:
        if _kind(cells) is not RowKind.TOTAL:
            raise BaccaratError(
                f"row {extra} is a second shoe; keep one, or give the file to 'batch'"
            )
        reading.notes.append(f"row {extra} is a total, and is left out")
    for label, count in zip(header, counts, strict=True):
        if card_named(label) or names_total(label) or (is_number(count) and names_faces(label)):
            reading.add(LabelledCount(number, label, count))
        elif is_number(count) and label and not (role_of(label) or setting_named(label)):
            reading.add(LabelledCount(top, label, count))
        elif count:
            reading.stated[label] = [count]
            reading.heading = count if label == header[0] else reading.heading
            reading.unused += [] if role_of(count) == "count" else [quoted(label or count)]
    return reading


def _labels(cells: list[str]) -> int:
    return sum(card_named(cell) is not None for cell in cells)


def _has_labels(cells: list[str]) -> bool:
    is_led = bool(card_named(cells[0])) or role_of(cells[0]) == "card"
    return _labels(cells) > (0 if is_led else 1)


def _is_wide(table: list[list[str]]) -> bool:
    first, second = table[:2]
    labelled = [at for at, cell in enumerate(first) if card_named(cell)]
    if any(is_lettered(cells[at]) for cells in table[1:] for at in labelled) and len(labelled) < 5:
        return False
    if _labels(first) > 2 or not (card_named(first[0]) or is_number(first[0])):
        return True
    if len(table) != 2 or _labels(first) < len(first) or not all(map(is_number, second)):
        return False
    if len(first) == 2 and is_number(first[1]) and card_named(second[0]):
        raise BaccaratError("the labels could run across or down; add a header row: card,count")
    return True
