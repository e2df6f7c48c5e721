"""The rows under a header, as records: one for each coup or marker, however many rows it takes."""

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from ...errors import BaccaratError, note, quoted
from ...game.cards import card_named, suit_named
from ...game.logged import Pause
from ..headers import Header
from ..rows import Row, RowKind, as_wide, classify, is_broken
from .cells import CardCells, is_remark, marks_new_shoe, name_in, no_column
from .headings import CARD_ROLES, log_header
from .winners import results_in, winner_named


class Record(NamedTuple):
    number: int
    cells: list[str]
    cards: list[str]
    """The cells that hold cards, in the order of `CARD_ROLES`. Empty if there are none."""
    winner: str
    """The cell that says who won, if any."""
    fault: str = ""
    more_rows: int = 0
    """How far the coup reaches past its first row."""


_TOO_WIDE = (
    "it has more cells than the header; give each column a heading, "
    "and in CSV quote a cell that holds the separator"
)


class Recorder:
    """Makes the records of the rows under a header. One of results alone has no cards."""

    def __init__(self, header: Header, chosen: Mapping[str, str], reader: CardCells) -> None:
        self._header, self._chosen, self._read = header, chosen, reader.read_or_none
        self._columns = [header.roles[role] for role in CARD_ROLES if role in header.roles]

    def records(self, rows: Iterable[Row | Pause]) -> Iterator[Record | Pause]:
        """A record for each row, as wide as the header, but for comments and repeated headers."""
        width = len(self._header.cells)
        for row in rows:
            if isinstance(row, Pause):
                yield row
                continue
            number, cells = row
            kind = classify(cells, self.holds_coup, self._header.cells)
            if number == 0 or kind is RowKind.HEADING:
                width = self._widened(row, width)
            elif kind is RowKind.TOTAL or (kind is RowKind.COMMENT and marks_new_shoe(cells[0])):
                yield Record(number, as_wide(cells, width), [], "")
            elif kind is not RowKind.COMMENT and (record := self._record(row, width)):
                yield record

    def holds_coup(self, cells: list[str]) -> bool:
        """Whether a row that looks like a comment or a title is none, as "#2 9 K 2 2" is."""
        if not self._columns:
            return not re.match(r"#\s", cells[0]) and any(map(results_in, cells))
        texts = (re.sub(r"^#\d+", "", cells[at]) for at in self._columns if at < len(cells))
        return any(map(self._read, texts))

    def _record(self, row: Row, width: int) -> Record | None:
        number, cells = row if len(row[1]) == width else (row[0], as_wide(row[1], width))
        roles, cards = self._header.roles, [cells[at] for at in self._columns]
        winner, fault = cells[roles["winner"]] if "winner" in roles else "", ""
        if cards and not self._read(cards[0]):
            if not self.holds_coup(cells) and self._is_header(row):
                return None
            is_coup = bool(winner_named(winner) or (name_in(winner) and not is_remark(winner)))
            if is_broken(cards[0]) and not is_coup:  # Elsewhere #N/A is a filler.
                return Record(
                    number, cells, cards, "", "a spreadsheet lost its cards; fill them in"
                )
            if all(self._holds_no_card(cell, is_coup) for cell in cards):
                return Record(number, cells, [], winner)
        if any(row[1][width:]):  # From the cards on, its cells may be in the wrong columns.
            kept = cells[: min(self._columns, default=0)]
            return Record(number, as_wide(kept, width), cards, "", _TOO_WIDE)
        if "suit" in roles:
            cards, fault = _suited(cards[0], cells[roles["suit"]])
        return Record(number, cells, cards, winner, fault)

    def _holds_no_card(self, cell: str, is_coup: bool) -> bool:
        """In a row that says who won, words are more likely cards gone wrong than a remark."""
        cards = self._read(cell)
        if cards is None:
            return marks_new_shoe(cell) or (is_remark(cell) and not is_coup)
        return not cards

    def _is_header(self, row: Row) -> bool:
        """Whether a row is the header again, in other words."""
        other, roles = log_header([row], self._chosen), self._header.roles
        if other and any(
            roles.get(role) != at for role, at in other.roles.items() if role != "hand"
        ):
            raise BaccaratError(
                f"row {row[0]} is a header with other columns; give each log its own file"
            )
        return bool(other)

    def _widened(self, row: Row, width: int) -> int:
        """JSON Lines give a longer header when a key is new."""
        if new := row[1][width:]:
            other = log_header([row], self._chosen)
            for role, at in other.roles.items() if other else ():
                if at >= width and role in (*CARD_ROLES, "suit", "shoe", "table"):
                    late = f"the key {quoted(row[1][at])} comes late"
                    raise BaccaratError(f"{late}; put it in the first record, as null")
            note(
                f"{', '.join(map(quoted, new))} came after the first records, and will not be used"
            )
        return width + len(new)


def _suited(rank: str, suit: str) -> tuple[list[str], str]:
    card, letter = card_named(rank), suit_named(suit)
    if not name_in(suit) or card is None or not card.rank:
        return [rank], ""
    if letter is None or card.suit not in ("", letter):
        return [rank], f"{quoted(suit)} is not the suit of {quoted(rank)}; {no_column('suit')}"
    return [card.rank + letter], ""
