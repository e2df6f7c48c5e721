"""Files that describe shoes: a table of counts, a list of cards, or one composition a row."""

import re
from collections.abc import Iterator
from itertools import chain, islice
from operator import itemgetter

from ..cards import (
    KINDS,
    Card,
    Detail,
    Tally,
    by_label,
    card_named,
    parse_tally,
    settle_labels,
    suit_named,
)
from ..errors import BaccaratError, located, note
from ..quantities import parse_count
from ..shoe import Shoe, of_kinds
from .counts import COUNT_WORDS, LABEL_WORDS, column_of, counts_in
from .tables import SAMPLE, Row, body, label_names, open_table, word
from .text import Source

MAX_ROWS = 100_000
"""In a file that describes one shoe."""


def read_shoe(source: Source, *, tens: str | None = None) -> Shoe:
    """A shoe from a table of labelled counts, in CSV, TSV, JSON or xlsx."""
    with open_table(source, counts_in) as rows:
        return shoe_of_tally(counts_in(_all(rows)), tens)


def shoe_of_tally(tally: Tally, tens: str | None) -> Shoe:
    """The shoe with these labelled counts, and a note of what they leave out."""
    labels = settle_labels([card for card, _ in tally], tens)
    _note_unnamed(labels)
    return Shoe.of_counts(dict(tally), tens=tens)


def read_cards(source: Source) -> dict[str, int]:
    """The cards that a file lists, counted, for `Shoe.of_cards` or `Shoe.remove`."""
    with open_table(source, _card_header) as lines:
        rows = _all(lines)
        header = _card_header(rows)
        if header and column_of(header[1], set(COUNT_WORDS) - {"cards", "number", "n"}) is not None:
            tally = counts_in(rows)
        else:
            tally = []
            for number, text in card_texts(iter(rows), header):
                with located(f"row {number}"):
                    tally += parse_tally(text)
    counts: dict[str, int] = {}
    for card, count in tally:
        counts[str(card)] = counts.get(str(card), 0) + count
    return counts


def card_texts(rows: Iterator[Row], header: Row | None = None) -> Iterator[tuple[int, str]]:
    """The text of each row of a list of cards, without its title, header and comments."""
    if header:
        below = (row for row in rows if row[0] > header[0])
        columns = [column_of(header[1], (*LABEL_WORDS, "cards")), column_of(header[1], ["suit"])]
        used = [column for column in columns if column is not None]
        if sum(map(bool, header[1])) > 1:
            for number, cells in body(below, header[1], used):
                yield (
                    number,
                    "_".join(
                        cells[at] for at in used if at == used[0] or not _has_suit(cells[used[0]])
                    ),
                )
            return
        rows = below
    started = False
    for number, cells in rows:
        text = " ".join(cells).partition("#")[0].strip()
        if text and not started and _is_title(text):
            note(f"row {number} is taken as a title")
        elif text:
            started = True
            yield number, text


def read_shoes(
    source: Source, *, tens: str | None = None, least: int = 0
) -> Iterator[tuple[dict[str, str], Shoe]]:
    """Each row of a table with a column for each value, rank or card: its labels, and its shoe.

    A row with fewer than `least` cards is refused.
    """
    with open_table(source, _composition_header) as rows:
        sample = list(islice(rows, SAMPLE))
        top, header = _composition_header(sample)
        columns = [at for at, cell in enumerate(header) if _heading_card(cell)]
        with located(f"row {top}"):
            cards = settle_labels(filter(None, map(_heading_card, header)), tens)
        _note_unnamed(cards)
        detail = min(card.detail for card in cards)
        places = [KINDS[detail].index(card.seen_by(detail)) for card in cards]
        is_complete = sorted(places) == list(range(len(KINDS[detail])))
        if is_complete:
            columns, places = (
                [at for _, at in sorted(zip(places, columns, strict=True))],
                sorted(places),
            )
        below = [row for row in sample if row[0] > top]
        labels, pick, number = label_names(header, columns, below).items(), itemgetter(*columns), 0
        for number, cells in body(chain(below, rows), header, columns):
            try:
                texts = pick(cells)
                digits = "".join(texts)
                if digits.isdecimal() and len(digits) < 1_000 and all(texts):
                    counts = tuple(map(int, texts))
                else:
                    counts = tuple(_count(header[at], cells[at]) for at in columns)
                if not is_complete:
                    counts = tuple(
                        sum(count for count, at in zip(counts, places, strict=True) if at == kind)
                        for kind in range(len(KINDS[detail]))
                    )
                shoe = of_kinds(detail, counts, least)
            except BaccaratError as error:
                raise BaccaratError(f"row {number}: {error}") from None
            yield {name: cells[at] for name, at in labels}, shoe
        if not number:
            raise BaccaratError("there are no rows under the header; add one for each shoe")


def _count(heading: str, cell: str) -> int:
    with located(f"column {heading}"):
        return parse_count(cell)


def _heading_card(cell: str) -> Card | None:
    return card_named(
        re.sub(r"(?i)^(count|rank|value|n|v)[ _]?(?=\d)|^(count|rank|n)[ _]", "", cell)
    )


def _composition_header(rows: list[Row]) -> Row:
    """The first row that names several cards. One of bare numbers must name every value."""
    most = max((sum(map(bool, cells)) for _, cells in rows), default=0)
    for number, cells in rows:
        cards = list(filter(None, map(_heading_card, cells)))
        only_numbers = all(cell.isdecimal() for cell in cells if _heading_card(cell))
        if len(cards) > 1 and 2 * sum(map(bool, cells)) > most:
            has_words = any(cell and not cell.isdecimal() for cell in cells)
            unknown_numbers = any(cell.isdecimal() and not card_named(cell) for cell in cells)
            if not only_numbers or (
                len(set(cards)) == len(cards)
                and not unknown_numbers
                and (has_words or len(cards) >= 10)
            ):
                return number, cells
            break
    raise BaccaratError(
        "no header labels the counts, and some sources list A..T, others 0..9; "
        "give a column for each value, rank or card, like A,2,3,4,5,6,7,8,9,T"
    )


def _card_header(rows: list[Row]) -> Row | None:
    for number, cells in rows[:SAMPLE]:
        if any(word(cell) in (*LABEL_WORDS, "cards") for cell in cells) and not any(
            map(card_named, cells)
        ):
            return (number, cells) if all(len(cell) < 30 for cell in cells) else None
    return None


def _has_suit(text: str) -> bool:
    card = card_named(text)
    return bool(card and card.suit)


def _is_title(text: str) -> bool:
    tokens = re.findall(r"\w+", text)
    cards = [token for token in tokens if card_named(token) or suit_named(token)]
    has_prose = any(token.isalpha() and len(token) > 3 and token not in cards for token in tokens)
    return has_prose and 2 * len(cards) <= len(tokens)


def _all(rows: Iterator[Row]) -> list[Row]:
    found = list(islice(rows, MAX_ROWS + 1))
    if len(found) > MAX_ROWS:
        raise BaccaratError(f"the file is too long for one shoe; the limit is {MAX_ROWS:,} rows")
    return found


def _note_unnamed(labels: list[Card]) -> None:
    detail = min((card.detail for card in labels), default=Detail.VALUE)
    named = {card.seen_by(detail) for card in labels}
    kinds = by_label(detail, KINDS[detail])
    if missing := [label for label, card in kinds.items() if card not in named]:
        note(f"not named, and so counted as 0: {' '.join(missing)}")
