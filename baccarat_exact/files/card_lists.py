"""A list of cards: loose text, or a column of a table."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator

from ..errors import BaccaratError, located, note
from ..game.cards import card_named, parse_tally, suit_named
from .counts import COUNT_WORDS, LABEL_WORDS, column_of, counts_in, suited
from .tables import Row, body, open_table, whole_table, word
from .text import Source, name_of

_CARD_WORDS = (*LABEL_WORDS, "cards")
# In a list, a column called "number" or "n" more likely numbers the rows.
_QUANTITY_WORDS = [each for each in COUNT_WORDS if each not in ("cards", "number", "n")]


def read_cards(source: Source) -> dict[str, int]:
    """The cards that a file lists, counted, for `Shoe.of_cards` or `Shoe.remove`."""
    with open_table(source, _header, spaces=False) as lines:
        rows = whole_table(lines)
        top, header = _header(rows) or (-1, [])
        below = [row for row in rows if row[0] > top]
        if column_of(header, _QUANTITY_WORDS) is not None:
            tally = counts_in(rows)
        elif _could_be_counts(rows):
            raise BaccaratError(
                "this could be a table of counts, not a list of cards; "
                "give it a card,count header and a row for each card, or use --shoe"
            )
        else:
            tally = []
            for number, text in (
                _column(below, header) if sum(map(bool, header)) > 1 else card_texts(below)
            ):
                with located(f"row {number}"):
                    tally += parse_tally(text)
    if not tally:
        note(f"{name_of(source)} lists no cards")
    counts = Counter[str]()
    for card, count in tally:
        counts[str(card)] += count
    return dict(counts)


def card_texts(rows: Iterable[Row]) -> Iterator[tuple[int, str]]:
    """The text of each row of loose cards, without the title and comments."""
    started = False
    for number, cells in rows:
        text = " ".join(cells).partition("#")[0].strip()
        if text and not started and _is_title(text):
            note(f"row {number} is taken as a title")
        elif text:
            started = True
            yield number, text


def _could_be_counts(rows: list[Row]) -> bool:
    """Whether the rows also read as a count of every value."""
    try:
        return len({card.value for card, _ in counts_in(rows)}) == 10 and "=" not in str(rows)
    except BaccaratError:
        return False


def _column(rows: list[Row], header: list[str]) -> Iterator[tuple[int, str]]:
    card, suit = column_of(header, _CARD_WORDS) or 0, column_of(header, ["suit"])
    for number, cells in body(rows, header, [card]):
        yield number, suited(number, cells[card], "" if suit is None else cells[suit])


def _header(rows: list[Row]) -> Row | None:
    for number, cells in rows:
        if card_named(cells[0]):
            break
        if column_of(cells, _CARD_WORDS) is not None and not is_title_or_cards(cells):
            return number, cells
    return None


def is_title_or_cards(cells: list[str]) -> bool:
    """Whether a row with the word "card" in it is no header, like "Cards, table 5"."""
    return any(map(card_named, cells)) or (word(cells[0]) == "cards" and any(cells[1:]))


def _is_title(text: str) -> bool:
    tokens = re.findall(r"\w+", text)
    others = [token for token in tokens if not (card_named(token) or suit_named(token))]
    has_prose = any(token.isalpha() and len(token) > 3 for token in others)
    return has_prose and 2 * len(others) >= len(tokens)
