"""This module reads a log that has no header, whose lines list cards like `5H KD 9S`."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import lru_cache

from ...errors import BaccaratError, located
from ...game.cards import Card
from ...game.typed_cards import check_lines, parse_line
from ..cells import Row, line_of_cards
from ..header import HEADER_ROWS, column_flag, is_title
from ..table import InputTable
from .hands import COMMON_SPELLINGS
from .headings import LOG
from .words import is_comment_or_total, names_shoes, starts_shoe

MAX_COUNT = 1_000

NO_HEADER = (
    "The file has no known header. If its cards run on in the order dealt, put a row that says "
    "'card' above them, or add `burn=True` if they begin with the burn. If each line has Player's "
    f'hand and then Banker\'s, add `order="hands"`. Otherwise name its columns, as in '
    f"{column_flag('player_cards', 1)}, or give results alone to the streaks command."
)


def first_lines(table: InputTable, rows: Iterator[Row | None]) -> list[Row | None]:
    """Read the first rows of a file with no header, and return them without any titles."""
    first: list[Row | None] = []
    has_begun = False
    for row in rows:
        cells = row[1] if row else []
        if row and names_shoes(cells):
            raise BaccaratError(f"row {row[0]} names several shoes; put one below the other")
        if row and not starts_shoe(" ".join(cells)):
            is_above = is_comment_or_total(cells) or (is_title(cells) and not LOG.is_data(cells))
            if is_above and not has_begun:
                table.leave_out(row)
                continue
            has_begun = True
        first.append(row)
        if (has_begun and row is None) or len(first) == HEADER_ROWS:
            break
    return first


def is_data_line(row: Row) -> bool:
    """Return whether a row is neither a comment, a total nor the marker of a new shoe."""
    return not (is_comment_or_total(row[1]) or starts_shoe(" ".join(row[1])))


def as_lines(rows: Iterable[Row | None]) -> Iterator[Row | None]:
    """Yield each row with its cells joined into one line of cards."""
    for row in rows:
        yield row and (row[0], [line_of_cards(row[1])])


def begins_with_coup(first: list[Row | None]) -> bool:
    """Return whether the first line has 4 to 6 cards, as a whole coup would.

    Lines whose numbers could be something other than cards, such as row numbers, are refused.
    """
    lines = [(row[0], row[1][0]) for row in as_lines(first) if row and is_data_line(row)]
    check_lines(lines)
    words = re.findall(r"\w+", " ".join(text for _, text in lines))
    if len(words) > 7 and any(set(words) <= set(codes) for codes in ("012", "123")):
        raise BaccaratError("the numbers could be cards, or codes of results; write B, P and T")
    for number, text in lines[:1]:
        with located(f"row {number}"):
            return 4 <= len(parse_loose(text)) <= 6
    return False


@lru_cache(maxsize=1 << 10)
def parse_loose(text: str) -> tuple[Card, ...]:
    """Parse a line of cards, and refuse a number that could be a total or the line's number."""
    with suppress(KeyError):
        cards = tuple([COMMON_SPELLINGS[word] for word in text.replace(",", " ").split()])
        if len({bool(card.suit) for card in cards}) == 1:
            return cards
    counts = parse_line(text)
    if any(count > MAX_COUNT for _, count in counts):
        raise BaccaratError(f"a count in a sequence is at most {MAX_COUNT:,}; correct it")
    return tuple(card for card, count in counts for _ in range(count))
