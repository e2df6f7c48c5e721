"""The rows under a header, as records: one for each coup or marker, however many rows it takes."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ...errors import BaccaratError, note, quoted
from ...game.cards import card_named, suit_named
from ...game.logged import Pause
from ..headers import Header
from ..rows import Row, RowKind, as_wide, classify, is_broken
from .cells import CardCells, is_remark, marks_new_shoe, name_in
from .headings import CARD_ROLES, log_header
from .winners import winner_named


class Record(NamedTuple):
    number: int
    cells: list[str]
    cards: list[str]
    """The cells that hold cards, in the order of `CARD_ROLES`. Empty if there are none."""
    winner: str
    """The cell that says who won, if any."""
    fault: str
    more_rows: int = 0
    """How far the coup reaches past its first row."""


TOO_WIDE = (
    "it has more cells than the header; give each column a heading, "
    "and in CSV quote a cell that holds the separator"
)


def records(
    rows: Iterable[Row | Pause], header: Header, chosen: dict[str, str], reader: CardCells
) -> Iterator[Record | Pause]:
    """A record for each row, as wide as the header, but for comments and repeated headers."""
    roles, width = header.roles, len(header.cells)
    columns = [roles[role] for role in CARD_ROLES if role in roles]

    def has_cards(cells: list[str]) -> bool:
        texts = (re.sub(r"^#\d+", "", cells[at]) for at in columns if at < len(cells))
        return any(map(reader.read_or_none, texts))  # as in "#2 9 K 2 2"

    for row in rows:
        if isinstance(row, Pause):
            yield row
            continue
        number, cells = row
        kind = classify(cells, has_cards, header.cells)
        if number == 0 or kind is RowKind.HEADING:
            width = _widened(row, chosen, width)
        elif kind is RowKind.TOTAL or (kind is RowKind.COMMENT and marks_new_shoe(cells[0])):
            yield Record(number, as_wide(cells, width), [], "", "")
        elif kind is not RowKind.COMMENT:
            is_usual = len(cells) == width and reader.read_or_none(cells[columns[0]])
            if is_usual or has_cards(cells) or not _heads(row, header, chosen):
                yield _record(row, width, columns, roles, reader)


def _record(
    row: Row, width: int, columns: list[int], roles: dict[str, int], reader: CardCells
) -> Record:
    number, cells = row if len(row[1]) == width else (row[0], as_wide(row[1], width))
    cards = [cells[at] for at in columns]
    winner, fault = cells[roles["winner"]] if "winner" in roles else "", ""
    if not reader.read_or_none(cards[0]):
        is_coup = bool(winner_named(winner) or (name_in(winner) and not is_remark(winner)))
        if is_broken(cards[0]) and not is_coup:  # Elsewhere #N/A is a filler.
            return Record(number, cells, cards, "", "a spreadsheet lost its cards; fill them in")
        if all(_holds_no_card(cell, reader, is_coup) for cell in cards):
            return Record(number, cells, [], winner, "")
    if any(row[1][width:]):  # From the cards on, its cells may have slipped into the wrong columns.
        return Record(number, as_wide(cells[: min(columns)], width), cards, "", TOO_WIDE)
    if "suit" in roles:
        cards, fault = _suited(cards[0], cells[roles["suit"]])
    return Record(number, cells, cards, winner, fault)


def _holds_no_card(cell: str, reader: CardCells, is_coup: bool) -> bool:
    """In a row that says who won, words are more likely cards gone wrong than a remark."""
    cards = reader.read_or_none(cell)
    if cards is None:
        return marks_new_shoe(cell) or (is_remark(cell) and not is_coup)
    return not cards


def _heads(row: Row, header: Header, chosen: dict[str, str]) -> bool:
    """Whether a row is the header again, in other words."""
    other = log_header([row], chosen)
    if other is None:
        return False
    if all(header.roles.get(role) == at for role, at in other.roles.items() if role != "hand"):
        return True
    raise BaccaratError(
        f"row {row[0]} is a header with other columns than the first; give each log its own file"
    )


def _widened(row: Row, chosen: dict[str, str], width: int) -> int:
    """JSON Lines give a longer header when a key is new."""
    new = row[1][width:]
    other = log_header([row], chosen) if new else None
    for role, at in other.roles.items() if other else ():
        if at >= width and role in (*CARD_ROLES, "suit", "shoe", "table"):
            raise BaccaratError(
                f"the key {quoted(row[1][at])} comes late; put it in the first record, as null"
            )
    if new:
        note(f"{', '.join(map(quoted, new))} came after the first records, and will not be used")
    return max(width, len(row[1]))


def _suited(rank: str, suit: str) -> tuple[list[str], str]:
    card, letter = card_named(rank), suit_named(suit)
    if not name_in(suit) or card is None or not card.rank:
        return [rank], ""
    if letter is None or card.suit not in ("", letter):
        fix = 'correct it, or pass over the column with `columns={"suit": ""}`'
        return [rank], f"{quoted(suit)} is not the suit of {quoted(rank)}; {fix}"
    return [card.rank + letter], ""
