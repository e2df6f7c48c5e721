"""A table with one shoe a row, and a column for each value, rank or card."""

import re
from collections.abc import Iterator
from itertools import chain, islice
from operator import itemgetter

from ..errors import BaccaratError, located, note, quoted
from ..game.cards import KINDS, Card, card_named, kind_of, settle_labels
from ..game.shoe import Shoe, of_kinds
from ..quantities import parse_count
from .shoes import note_unnamed, unnamed
from .tables import SAMPLE, TOTALS, Row, body, label_names, open_table, word
from .text import Source

_PREFIX = re.compile(r"(?i)^(count|rank|value|n|v)[ _]?(?=\d)|^(count|rank|n)[ _]")


def read_shoes(
    source: Source, *, tens: str | None = None, least: int = 0
) -> Iterator[tuple[dict[str, str], Shoe]]:
    """Each row's labels (its other columns) and its shoe, as a stream.

    A row with fewer than `least` cards is refused.
    """
    with open_table(source, _header) as rows:
        sample = list(islice(rows, SAMPLE))
        top, header = _header(sample)
        with located(f"row {top}"):
            cards = _count_columns(header, tens)
        detail = min(card.detail for card in cards.values())
        kinds = {at: kind_of(card, detail) for at, card in cards.items()}
        columns = sorted(kinds, key=kinds.__getitem__)
        one_to_one = sorted(kinds.values()) == list(range(len(KINDS[detail])))
        below = [row for row in sample if row[0] > top]
        labels, pick, number = label_names(header, columns, below).items(), itemgetter(*columns), 0
        _note_doubtful_columns(header, columns, below)
        for number, cells in body(chain(below, rows), header, columns):
            try:
                texts = pick(cells)
                digits = "".join(texts)
                if one_to_one and digits.isdecimal() and len(digits) < 1_000 and all(texts):
                    counts = list(map(int, texts))  # the usual row, read quickly
                else:
                    counts = [0] * len(KINDS[detail])
                    for at, kind in kinds.items():
                        with located(f"column {quoted(header[at])}"):
                            counts[kind] += parse_count(cells[at])
                shoe = of_kinds(detail, tuple(counts), least)
            except BaccaratError as error:
                raise BaccaratError(f"row {number}: {error}") from None
            yield {name: cells[at] for name, at in labels}, shoe
        if not number:
            raise BaccaratError("there are no rows under the header; add one for each shoe")


def _card(heading: str) -> Card | None:
    return card_named(_PREFIX.sub("", heading))


def _count_columns(header: list[str], tens: str | None) -> dict[int, Card]:
    named = {at: card for at, cell in enumerate(header) if (card := _card(cell))}
    cards = settle_labels(named.values(), tens)
    holes = [cell for cell in header[min(named) : max(named)] if not _card(cell)]
    if holes and unnamed(cards):
        raise BaccaratError(
            f"the column {quoted(holes[0])} stands among the counts, and {unnamed(cards)[0]} "
            "has none; correct its heading, or move it"
        )
    note_unnamed(cards)
    return dict(zip(named, cards, strict=True))


def _note_doubtful_columns(header: list[str], columns: list[int], sample: list[Row]) -> None:
    """Numbers right after the counts may be more counts, or a total that shows some are missing."""
    after = max(columns) + 1
    for number, cells in sample:
        if after < min(len(header), len(cells)) and all(
            cells[at].isdecimal() for at in (*columns, after)
        ):
            if word(header[after]) not in (*TOTALS, "cards"):
                note(f"the column {quoted(header[after])} names no card, so it is only a label")
                return
            size = sum(parse_count(cells[at]) for at in columns)
            if parse_count(cells[after]) != size:
                note(f"row {number}: the total is {cells[after]}, but the counts add up to {size}")
                return


def _header(rows: list[Row]) -> Row:
    """The first row that names several cards and is not a short title."""
    widest = max((sum(map(bool, cells)) for _, cells in rows), default=0)
    for number, cells in rows:
        named = sum(map(bool, map(_card, cells)))
        if (
            named < 5
            and {"rank", "card"} & set(map(word, cells))
            and sum(map(bool, cells)) == widest
        ):
            raise BaccaratError(
                f"row {number}: the cards run down the side; give one shoe a row, "
                "or use 'odds --shoe' for a single one"
            )
        if named > 1 and 2 * sum(map(bool, cells)) > widest:
            if _could_be_counts(cells):
                break
            return number, cells
    raise BaccaratError(
        "no header labels the counts, and some sources list A..T, others 0..9; "
        "give a column for each value, rank or card, like A,2,3,4,5,6,7,8,9,T"
    )


def _could_be_counts(cells: list[str]) -> bool:
    """Bare numbers pass for a header only if they name every value, each once."""
    if any(_card(cell) and not cell.isdecimal() for cell in cells):
        return False
    cards = [_card(cell) for cell in cells if cell.isdecimal()]
    return None in cards or len(set(cards)) < max(len(cards), 10)
