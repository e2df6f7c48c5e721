"""The rows under a header, as records: one for each coup or marker, however many rows it takes."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ...errors import BaccaratError, note, quoted
from ...game.cards import card_named, suit_named
from ...game.logged import Pause
from ...game.mentions import Mentions
from ...game.referee import Referee
from ...game.rules import SIDES
from ..tables import TOTALS, Row, as_wide, word
from .cells import CardCells, is_remark, name_in
from .headings import CARD_ROLES, Header, find_header, side_named
from .places import marks_new_shoe
from .winners import winner_named

_MOST_ROWS = 12
"""In one coup. More are faulty anyway, and must not pile up."""

_TOTAL_INITIALS = {letter for total in TOTALS for letter in (total[0], total[0].upper())}


class Record(NamedTuple):
    number: int
    cells: list[str]
    cards: list[str]
    """The cells that hold cards, in the order of `CARD_ROLES`. Empty if there are none."""
    fault: str = ""


def records(
    rows: Iterable[Row | Pause], header: Header, chosen: dict[str, str], reader: CardCells
) -> Iterator[Record | Pause]:
    """A record for each row, as wide as the header, but for comments and repeated headers."""
    roles, width = header.roles, len(header.cells)
    columns = [roles[role] for role in CARD_ROLES if role in roles]
    repeats = Mentions()
    for row in rows:
        if isinstance(row, Pause):
            yield row
            continue
        number, cells = row
        if number == 0 or cells == header.cells:
            width = _widened(header, row, chosen, width)
            if number > max(header.number, 0):
                repeats.add(number)
            continue
        fault = ""
        if len(cells) != width:
            if any(cells[width:]):
                fault = (
                    "it has more cells than the header; give each column a heading, "
                    "and in CSV quote a cell that holds the separator"
                )
            cells = as_wide(cells, width)
        cards = [cells[at] for at in columns]
        if not reader.read_or_none(cards[0]) or is_total(cells):
            if cells[0].startswith("#") and not any(map(reader.read_or_none, cards)):
                continue
            if _is_header(header, row, chosen):
                continue
            stated = cells[roles["winner"]] if "winner" in roles else ""
            is_coup = bool(winner_named(stated) or (name_in(stated) and not is_remark(stated)))
            if is_total(cells) or all(_holds_no_card(cell, reader, is_coup) for cell in cards):
                cards, fault = [], ""
        if fault:  # From the cards on, its cells may have slipped into the wrong columns.
            cells = cells[: min(columns)] + [""] * (width - min(columns))
        elif cards and "suit" in roles:
            cards, fault = _suited(cards[0], cells[roles["suit"]])
        yield Record(number, cells, cards, fault)
    if repeats and not {"shoe", "hand"} & roles.keys():
        note(
            f"the header comes again ({repeats.as_rows()}), which starts no shoe; "
            "a row that says 'shuffle' would"
        )


def is_total(cells: list[str]) -> bool:
    first = cells[0] or next(filter(None, cells), "")
    return first[:1] in _TOTAL_INITIALS and word(first) in TOTALS


def _holds_no_card(cell: str, reader: CardCells, is_coup: bool) -> bool:
    """In a row that says who won, words are more likely cards gone wrong than a remark."""
    cards = reader.read_or_none(cell)
    if cards is None:
        return marks_new_shoe(cell) or (is_remark(cell) and not is_coup)
    return not cards


def _is_header(header: Header, row: Row, chosen: dict[str, str]) -> bool:
    other = find_header([row], chosen)
    if other is None:
        return False
    if all(header.roles.get(role) == at for role, at in other.roles.items() if role != "hand"):
        return True
    raise BaccaratError(
        f"row {row[0]} is a header with other columns than the first; give each log its own file"
    )


def _widened(header: Header, row: Row, chosen: dict[str, str], width: int) -> int:
    """JSON Lines give a longer header when a key is new."""
    new = row[1][width:]
    other = find_header([row], chosen) if new else None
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


class Gatherer:
    """Joins the rows of a coup, in a log that has a row for each card or hand."""

    def __init__(self, header: Header, reader: CardCells, referee: Referee, by_hand: bool) -> None:
        """Without `by_hand`, no hand number parts the coups, so the rules must."""
        self._header, self._reader, self._referee = header, reader, referee
        self._side_at, self._winner_at = map(header.roles.get, ("side", "winner"))
        self._by_hand = by_hand
        self.is_as_dealt = False
        """Whether cards with no side are known to be in the order dealt."""
        keys = ("table", "shoe", "hand") if by_hand else ("table", "shoe")
        self._keys = [header.roles[role] for role in keys if role in header.roles]

    def groups(self, records: Iterable[Record | Pause]) -> Iterator[list[Record] | Pause]:
        held: list[Record] = []
        markers: list[list[Record]] = []  # They wait for the coup that they came in.
        for record in records:
            if isinstance(record, Pause):
                is_over = self._is_finished(held)
            elif self._is_marker(record):
                markers.append([record._replace(cards=[])])
                is_over = self._is_finished(held) or len(markers) == _MOST_ROWS
            else:
                if held and self._starts_another(held, record):
                    yield from (held, *markers)
                    held, markers = [], []
                held.append(record)
                continue
            if is_over:
                yield from filter(None, (held, *markers))
                held, markers = [], []
            if isinstance(record, Pause):
                yield record
        yield from filter(None, (held, *markers))

    def _is_marker(self, record: Record) -> bool:
        if self._side_at is not None and "burn" in record.cells[self._side_at].lower():
            return True
        return not record.cards and (self._winner_at is None or not record.cells[self._winner_at])

    def _starts_another(self, held: list[Record], record: Record) -> bool:
        for at in self._keys:
            if (name := name_in(record.cells[at])) and name != name_in(_first(held, at)):
                return True
        if len(held) == _MOST_ROWS:
            return True
        return not self._by_hand and bool(record.cards) and self._is_finished(held)

    def _is_finished(self, held: list[Record]) -> bool:
        texts = self.joined(held).cards if held else []
        cards = [self._reader.read_or_none(text) or () for text in texts]
        if len(cards) == 2:
            return self._referee.turn((cards[0], cards[1])) is None
        if cards and self.is_as_dealt:
            return self._referee.turn(self._referee.as_dealt(cards[0])) is None
        return not cards

    def joined(self, group: list[Record]) -> Record:
        cells = [_first(group, at) for at in range(len(self._header.cells))]
        dealt = [record for record in group if record.cards]
        fault = next((record.fault for record in group if record.fault), "")
        if self._winner_at is not None:
            stated = {name_in(record.cells[self._winner_at]) for record in group} - {""}
            if len(stated) > 1:
                fault = "the rows of this coup state different winners; correct the log"
        if self._side_at is None:
            cards = [", ".join(record.cards[0] for record in dealt)]
        else:
            hands: dict[int | None, list[str]] = {side: [] for side in SIDES}
            for record in dealt:
                side = side_named(cell := record.cells[self._side_at])
                hands.setdefault(side, []).append(record.cards[0])
                if side is None:
                    fault = fault or f"unknown side {quoted(cell)}; write player or banker"
            cards = [", ".join(hands[side]) for side in SIDES]
        return Record(group[0].number, cells, cards if dealt else [], fault)


def _first(group: list[Record], at: int) -> str:
    return next((record.cells[at] for record in group if record.cells[at]), "")
