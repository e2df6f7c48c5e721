"""A table of labelled counts: long, wide, or a grid of ranks and suits."""

import re
from collections.abc import Iterable, Iterator

from ..errors import BaccaratError, located, quoted
from ..game.cards import Card, Tally, card_named, parse_card, parse_counts, suit_named
from ..quantities import parse_count
from .tables import TOTALS, Row, word

LABEL_WORDS = ("card", "cardname", "rank", "cardrank", "face", "label", "value", "cardvalue")
COUNT_WORDS = ("count", "counts", "remaining", "left", "quantity", "qty", "n", "number", "cards")

_OTHER_WORDS = ("", "id", "shoe", "name", "index", "decks", *LABEL_WORDS, *COUNT_WORDS)

_Entry = tuple[int, str, str]
"""A row's number, a label and a count."""


def column_of(cells: list[str], words: Iterable[str]) -> int | None:
    """The column under the earliest of these words that the header has."""
    headings = [word(cell) for cell in cells]
    return next((headings.index(each) for each in words if each in headings), None)


def counts_in(rows: list[Row]) -> Tally:
    rows = _tidy(rows)
    if not rows:
        raise BaccaratError("there is no table of counts; give rows like A,32")
    if all(re.search("[=:]", "".join(cells)) for _, cells in rows):
        return parse_counts(" ".join(cell for _, cells in rows for cell in cells))
    entries = _long_with_header(rows) or _grid(rows) or _by_shape(rows)
    tally: dict[Card, int] = {}
    totals = []
    for number, label, count in entries:
        with located(f"row {number}"):
            if word(label) in TOTALS or (not label and (number, label, count) == entries[-1]):
                totals += [(number, parse_count(count))] if count else []
                continue
            card = parse_card(label)
            if card in tally:
                raise BaccaratError(f"the label {card} is given twice; keep one")
            with located(str(card)):
                tally[card] = parse_count(count)
    for number, total in totals:
        if total != sum(tally.values()):
            raise BaccaratError(
                f"row {number}: the total is {total}, but the counts add up to "
                f"{sum(tally.values())}; correct one of them"
            )
    return list(tally.items())


def _is_number(cell: str) -> bool:
    return bool(re.fullmatch(r"[-+\u2212]?[\d.,' ]*\d(e[-+]?\d+)?", cell.lower()))


def _is_entry(cell: str) -> bool:
    """Such as "A=4" or "king: 4"."""
    return bool(card_named(re.split("[=:]", cell)[0]))


def _tidy(rows: list[Row]) -> list[Row]:
    """Without titles, notes and empty columns, and all of one width."""

    def is_remark(cells: list[str]) -> bool:
        first, *others = filter(None, cells)
        is_prose = len(first) > 3 and not (_is_number(first) or _is_entry(first))
        return (first.startswith("#") and len(first) > 1) or (is_prose and not others)

    rows = [(number, cells) for number, cells in rows if not is_remark(cells)]
    used = sorted({at for _, cells in rows for at, cell in enumerate(cells) if cell})
    if len(used) > 200:
        raise BaccaratError("the table has too many columns for one shoe; the limit is 200")
    return [(n, [cells[at] if at < len(cells) else "" for at in used]) for n, cells in rows]


def _grid(rows: list[Row]) -> list[_Entry]:
    """Suits across and ranks down, or the other way round."""
    cells = [[(number, cell) for cell in row] for number, row in rows]
    for lines in (cells, [list(column) for column in zip(*cells, strict=True)]):
        for start, header in enumerate(lines):
            suits = {at: suit for at, (_, cell) in enumerate(header) if (suit := suit_named(cell))}
            others = [
                at
                for at, (_, cell) in enumerate(header)
                if at not in suits and word(cell) not in TOTALS
            ]
            if not (others and len(set(suits.values())) == len(suits) > 1):
                continue
            # Turned on its side, a short list of rank, suit and count has such a header too.
            if lines is cells or not any(card_named(line[min(suits)][1]) for line in lines[:start]):
                named = column_of([cell for _, cell in header], LABEL_WORDS)
                return list(
                    _grid_entries(lines[start + 1 :], others[0] if named is None else named, suits)
                )
    return []


def _grid_entries(
    lines: list[list[tuple[int, str]]], ranks: int, suits: dict[int, str]
) -> Iterator[_Entry]:
    for line in lines:
        number, rank = line[ranks]
        if word(rank) not in TOTALS:
            for at, suit in suits.items():
                yield line[at][0], suited(number, rank, suit), line[at][1]
        elif all(line[at][1].isdecimal() for at in suits):
            yield number, rank, str(sum(parse_count(line[at][1]) for at in suits))


def suited(number: int, rank: str, suit: str) -> str:
    if not suit or word(rank) in TOTALS:
        return rank
    with located(f"row {number}"):
        card, letter = parse_card(rank), suit_named(suit)
        if not letter or not card.rank or card.suit not in ("", letter):
            raise BaccaratError(f"{quoted(rank)} of {quoted(suit)} is no card; write it like K, H")
    return card.rank + letter


def _long_with_header(rows: list[Row]) -> list[_Entry]:
    for start, (_, header) in enumerate(rows):
        label, count = column_of(header, LABEL_WORDS), column_of(header, COUNT_WORDS)
        if (
            label is not None
            and count is not None
            and not any(card_named(cell) or suit_named(cell) for cell in header)
        ):
            suit = column_of(header, ("suit", "suits"))
            return [
                (
                    number,
                    suited(number, _label(cells, label), "" if suit is None else cells[suit]),
                    cells[count],
                )
                for number, cells in rows[start + 1 :]
                if cells != header
            ]
    return []


def _label(cells: list[str], column: int) -> str:
    return cells[column] or cells[0] * (word(cells[0]) in TOTALS)


def _by_shape(rows: list[Row]) -> list[_Entry]:
    """With no header to go by: labels across the first row that has any, or else down."""
    start = next((at for at, (_, cells) in enumerate(rows) if _starts_table(cells)), len(rows))
    table = rows[start:]
    is_wide = bool(table) and _is_wide([cells for _, cells in table])
    if len(table) <= is_wide or (len(table[0][1]) < 2 and not is_wide):
        raise BaccaratError(
            "the counts have no labels, and some sources list A..T, others 0..9; "
            "give rows like A,32 or a header like A,2,3"
        )
    if is_wide:
        return _wide(table)
    while start and _is_number(rows[start - 1][1][-1]):  # These are counts too, wrongly labelled.
        start -= 1
    return [_long_entry(number, cells) for number, cells in rows[start:]]


def _labels(cells: list[str]) -> int:
    return sum(card_named(cell) is not None for cell in cells)


def _starts_table(cells: list[str]) -> bool:
    needed = 1 if card_named(cells[0]) or word(cells[0]) in LABEL_WORDS else 2
    return _labels(cells) >= needed


def _is_wide(table: list[list[str]]) -> bool:
    first = table[0]
    if _labels(first) > 2 or not card_named(first[0]):
        return True
    if len(table) != 2 or _labels(first) < len(first) or not all(map(_is_number, table[1])):
        return False
    if len(first) == 2 and _is_number(first[1]) and card_named(table[1][0]):
        raise BaccaratError("the labels could run across or down; add a header row: card,count")
    return True


def _long_entry(number: int, cells: list[str]) -> _Entry:
    if len(cells) > 2 and (suit_named(cells[1]) or not cells[1]) and not any(cells[3:]):
        return number, suited(number, cells[0], cells[1]), cells[2]
    if any(cells[2:]):
        raise BaccaratError(
            f"row {number}: which column is the count? add a header row: card,count"
        )
    return number, cells[0], cells[1]


def _wide(table: list[Row]) -> list[_Entry]:
    (top, header), (number, counts), *others = table
    for extra, cells in others:
        if word(cells[0]) not in TOTALS:
            raise BaccaratError(
                f"row {extra} is a second shoe; keep one, or give the file to 'batch'"
            )
    entries = []
    for label, count in zip(header, counts, strict=True):
        if card_named(label) or word(label) in TOTALS:
            entries.append((number, label, count))
        elif _is_number(count) and word(label) not in _OTHER_WORDS:
            entries.append((top, label, count))
    return entries
