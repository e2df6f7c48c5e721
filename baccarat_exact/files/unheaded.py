"""A list of cards with no header, which may turn out to be a table of counts."""

from collections.abc import Iterator

from ..errors import BaccaratError, note
from ..game.cards import RANKS, Card, card_named, suit_named
from .columns import NO_COLUMN
from .counts import counts_in
from .headings import is_lettered
from .loose_cards import (
    CountsOrCards,
    Line,
    are_not_cards,
    card_texts,
    counts_or_cards,
    numbers_columns,
    refuse_date,
    tokens_of,
    unnumbered,
)
from .readings import LabelledCount, Reading, hiding_cards, note_remarks
from .rows import Row, is_number, names_total

_EITHER = "this could be a table of counts, or a list of cards"


def counts_or_lines(rows: list[Row], wanted: str | None) -> Reading | list[Line]:
    """Loose cards, unless the lines are rather cards with their counts."""
    note_remarks(hiding_cards(rows, anywhere=True))
    if rows and rows[0][1] == ["", "0"]:  # as pandas heads a series
        rows = rows[1:]
    lines = list(card_texts(rows))
    if wanted is not None and wanted.lower() in NO_COLUMN:
        return lines
    refuse_date(lines)
    if reading := _pairs(lines, wanted) or _other_counts(rows, lines, wanted):
        return reading
    try:
        return _single_cards(lines, wanted)
    except CountsOrCards:
        if wanted not in ("1", "2"):
            raise
        raise BaccaratError(
            f"these are not rows of one card and its count in column {wanted}; "
            "add a header such as card,count, or write counts like 5=12"
        ) from None


def _single_cards(lines: list[Line], wanted: str | None) -> Reading | list[Line]:
    lines = lines[1:] if numbers_columns(lines) else lines
    if (bare := unnumbered(lines)) != lines and (reading := _pairs(bare, None)):
        return reading
    if wanted is not None:
        note("no column of counts was found, so `count_column` does not apply to these cards")
    if edges := list(_as_counts(_tokens(bare))):
        column, is_likely = max(edges, key=lambda edge: edge[1])
        if is_likely:
            raise counts_or_cards(_EITHER, column)
        note(f'each number is taken as a card; for counts say `count_column="{column}"`')
    return bare


def _tokens(lines: list[Line]) -> list[Row]:
    return [(number, tokens) for number, text in lines if (tokens := tokens_of(text))]


def _pairs(lines: list[Line], wanted: str | None) -> Reading | None:
    """Rows like `5,12` and `K,3`, which may be a card and its count, or two cards."""
    table = _tokens(lines)
    body = [(number, cells) for number, cells in table if not names_total(cells[0])]
    if not body or any(len(cells) != 2 for _, cells in table):
        return None
    card_at = 1 if wanted == "1" else 0
    labels, numbers = ([cells[at] for _, cells in body] for at in (card_at, 1 - card_at))
    if wanted not in ("1", "2"):
        if not all(map(card_named, labels)) or not all(map(is_number, numbers)):
            return None
        if body == table and not are_not_cards(numbers, labels):
            if len(set(labels)) == len(labels) > 1:
                raise counts_or_cards(_EITHER, "2")
            return None
    reading = Reading(notes=["each row is read as a card and its count"])
    for number, cells in table:
        label, count = cells if names_total(cells[0]) else (cells[card_at], cells[1 - card_at])
        reading.add(LabelledCount(number, label, count))
    return reading


def _other_counts(rows: list[Row], lines: list[Line], wanted: str | None) -> Reading | None:
    """A wide table or a grid, where it does not also read as a list of cards."""
    table, is_told = _tokens(lines), wanted is not None and wanted.isdecimal()
    tokens = [token for _, cells in table for token in cells]
    if len(table) < 2 or any(sign in token for token in tokens for sign in "=:"):
        return None
    try:
        reading = counts_in(table if all(len(cells) == 1 for _, cells in rows) else rows, wanted)
    except BaccaratError:
        if is_told and any(is_likely for _, is_likely in _as_counts(table)):
            raise
        return None
    cards = [card for entry in reading.entries if (card := card_named(entry.label))]
    is_wide = len({entry.row for entry in reading.entries}) == 1 < len(reading.entries)
    has_suits = any(map(suit_named, tokens))
    if not (is_wide or has_suits or is_told) or len(set(cards)) < len(reading.entries):
        return None
    if has_suits or is_told or not all(map(card_named, tokens)):
        reading.notes.append("this is read as a table of counts, not as a list of cards")
        return reading
    return None


def _as_counts(rows: list[Row]) -> Iterator[tuple[str, bool]]:
    """Cards along an edge of a table of numbers may be the labels of counts.

    For each such edge: the column of counts, and whether that is as likely as a list of cards.
    """
    table = [cells for _, cells in rows]
    if len(table) < 2 or table[0] == table[1]:
        return
    edges = [
        (table[0], [cell for cells in table[1:] for cell in cells], "2"),
        ([cells[0] for cells in table], [cell for cells in table for cell in cells[1:]], "2"),
        ([cells[-1] for cells in table], [cell for cells in table for cell in cells[:-1]], "1"),
    ]
    for labels, numbers, column in edges:
        cards = list(filter(None, map(card_named, labels)))
        if 2 * len(numbers) > len(cards) == len(labels) > 1 and all(map(is_number, numbers)):
            has_letters = any(map(is_lettered, labels))
            is_likely = _are_in_order(cards) or (has_letters and are_not_cards(numbers, labels))
            is_likely = is_likely and len(set(cards)) == len(cards)
            if is_likely or has_letters:
                yield column, is_likely


def _are_in_order(cards: list[Card]) -> bool:
    """Too many to be so by chance, with the ace low or high. All ten values count as well."""
    orders = [
        [order.find(card.rank or "T") for card in cards] for order in (RANKS, RANKS[1:] + "A")
    ]
    is_sorted = any(sorted(places) in (places, places[::-1]) for places in orders)
    return (is_sorted and len(cards) > 3) or len({card.value for card in cards}) == 10
