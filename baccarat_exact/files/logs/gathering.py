"""Joining the rows of a coup, in a log that has a row for each card or hand."""

from collections.abc import Iterable, Iterator

from ...errors import quoted
from ...game.logged import Pause
from ...game.referee import Referee
from ...game.rules import SIDES
from ..headers import Header
from .cells import CardCells, name_in
from .headings import side_named
from .records import Record

_MOST_ROWS = 12
"""In one coup. More are faulty anyway, and must not pile up."""


class Gatherer:
    def __init__(self, header: Header, reader: CardCells, referee: Referee, by_hand: bool) -> None:
        """Without `by_hand`, no hand number parts the coups, so the rules must."""
        self._header, self._reader, self._referee = header, reader, referee
        self._side_at, self._by_hand = header.roles.get("side"), by_hand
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
        return not (record.cards or record.winner)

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

    def varying(self, records: list[Record]) -> set[int]:
        """The columns with no role whose cells differ within some coup."""
        return {
            at
            for group in self.groups(records)
            if isinstance(group, list)
            for at in range(len(self._header.cells))
            if len({name_in(record.cells[at]) for record in group} - {""}) > 1
        } - set(self._header.roles.values())

    def joined(self, group: list[Record]) -> Record:
        cells = [_first(group, at) for at in range(len(self._header.cells))]
        dealt = [record for record in group if record.cards]
        fault = next((record.fault for record in group if record.fault), "")
        winner = next((record.winner for record in group if record.winner), "")
        if len({name_in(record.winner) for record in group} - {""}) > 1:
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
        first, last = group[0].number, group[-1].number
        return Record(first, cells, cards if dealt else [], winner, fault, last - first)


def _first(group: list[Record], at: int) -> str:
    return next((record.cells[at] for record in group if record.cells[at]), "")
