"""Records as logged coups, with a note of whatever was passed over."""

from collections.abc import Iterable, Iterator
from typing import Any

from ...errors import BaccaratError, note, quoted
from ...game.logged import Awaited, Entry, LoggedCoup, Pause, Unreadable, quickly
from ...game.mentions import Mentions
from ...game.referee import winner_of
from ...game.rules import NO_CARDS, Hands
from ..rows import names_total
from ..tables import label_names
from .cells import is_remark, name_in
from .headings import CARD_ROLES
from .layout import Layout
from .places import Places
from .records import Record
from .refusals import ResultsOnly
from .sequence import Dealer
from .winners import winner_named


class CoupReader:
    def __init__(self, layout: Layout, file: str) -> None:
        """Each coup's place starts with `file`."""
        self._layout, self._file, roles = layout, file, dict(layout.roles)
        self._labels, self._unused = _labels(layout)
        if layout.is_sequence:
            roles.pop("hand", None)
        self._places = Places(roles, [each.cells for each in layout.sample if each.cards])
        self._markers, self._burns = Mentions(), Mentions()
        self._dealers: dict[str, Dealer] = {}
        self._changed: dict[str, None] = {}
        """The tables whose coup to come has not been announced."""

    def entries(self, records: Iterable[Record | Pause]) -> Iterator[Entry]:
        self._note_layout()
        is_sequence, coups, recorded = self._layout.is_sequence, 0, 0
        for record in records:
            if isinstance(record, Pause):
                if not coups:
                    self._changed[self._places.now.table] = None
                yield from self._awaited()
                yield record
            # A row with no cards is still a coup if it says who won.
            elif not record.cards and (
                is_sequence or not self._layout.winners.known(record.winner)
            ):
                self._mark(record)
            else:
                for coup in self._dealt(record) if is_sequence else [self._read(record)]:
                    self._changed[coup.table] = None
                    coups += 1
                    recorded += bool(coup.player or coup.banker or isinstance(coup, Unreadable))
                    yield coup
        for dealer in self._dealers.values():
            dealer.finish()
        if not coups:
            raise BaccaratError("the log holds no coup; add the cards of at least one")
        if not recorded:
            raise ResultsOnly
        self._note_passed_over()
        yield from self._awaited()

    def _note_layout(self) -> None:
        layout = self._layout
        if self._unused:
            note(f"no use is made of the column {', '.join(map(quoted, self._unused))}")
        if layout.is_sequence:
            return
        if layout.has_other_totals:
            note("the stated totals are not the hands' final totals, so they are not checked")
        known = {at for role, at in layout.roles.items() if role != "hand"}
        could_part = set(self._labels.values()) - known
        if could_part and not self._places.can_part and "shoe" not in layout.chosen:
            note('the log is read as one shoe; `columns={"shoe": "NAME"}` would part it')

    def _note_passed_over(self) -> None:
        if markers := self._markers:
            note(f"passed over {markers.of('row')} with no cards ({markers.as_rows()})")
        if burns := self._burns:
            note(f"passed over the burn ({burns.as_rows()}), whose cards stay among the unseen")
        self._places.note_doubts()
        if not self._layout.is_sequence:
            self._layout.winners.note_codes()

    def _mark(self, record: Record) -> None:
        cells, roles = record.cells, self._layout.roles
        is_burn = any(cell.lower().startswith("burn") for cell in cells)
        (self._burns if is_burn else self._markers).add(record.number)
        if place := self._places.mark(cells):
            self._changed[place.table] = None
        elif dealer := self._dealers.get(self._places.now.table):
            has_text = cells[roles.get("card", roles.get("rank", 0))]
            is_total = names_total(next(filter(None, cells), ""))
            if not is_total and (has_text or not any(map(is_remark, cells))):
                dealer.gap = record.number

    def _read(self, record: Record) -> LoggedCoup:
        layout, places = self._layout, self._places
        if record.cells == places.now.last and places.hand_at is not None:
            record = record._replace(fault="it repeats the coup before it; delete one of them")
        else:
            self._places.enter(record.number, record.cells)
        try:
            hands, winner = layout.reader.hands(record), layout.winners.known(record.winner)
            is_new_code = winner is None and name_in(record.winner)
            # Hands that break the rules prove nothing, and `replay` says what is wrong with them.
            if (is_new_code or layout.reader.totals) and not layout.referee.objection(hands):
                if fault := layout.reader.wrong_total(record, hands):
                    raise BaccaratError(fault)
                if is_new_code:
                    winner = layout.winners.learnt(record.winner, winner_of(hands))
        except BaccaratError as error:
            return Unreadable(fault=str(error), **self._fields(record, NO_CARDS, None))
        return quickly(LoggedCoup, **self._fields(record, hands, winner))

    def _dealt(self, record: Record) -> Iterator[LoggedCoup]:
        self._places.enter(record.number, record.cells)
        table, shoe = self._places.now.table, self._places.now.shoe
        dealer = self._dealers.get(table)
        if dealer is None or dealer.shoe != shoe:
            if dealer:
                dealer.finish()
            dealer = self._dealers[table] = Dealer(self._layout, shoe)
            self._changed[table] = None
        try:
            for hands in dealer.deal(record):
                fields = self._fields(record, hands, winner_named(record.winner))
                if "shoe" in self._labels:
                    fields["labels"]["shoe"] = shoe
                yield quickly(LoggedCoup, **fields | {"shown": dealer.shown})
        except BaccaratError as error:
            yield Unreadable(fault=str(error), **self._fields(record, NO_CARDS, None))

    def _fields(self, record: Record, hands: Hands, winner: str | None) -> dict[str, Any]:
        return {
            "player": hands[0],
            "banker": hands[1],
            "winner": winner,
            "shoe": self._places.now.shoe,
            "table": self._places.now.table,
            "shown": (),
            "labels": {name: record.cells[at] for name, at in self._labels.items()},
            "place": f"{self._file}row {record.number}",
        }

    def _awaited(self) -> Iterator[Awaited]:
        for table in self._changed:
            place, dealer = self._places.at(table), self._dealers.get(table)
            is_new = place.marked is not None
            lasting = list(map(self._layout.roles.get, ["table"] if is_new else ["table", "shoe"]))
            yield Awaited(
                shoe=f"after {place.shoe}" if is_new else place.shoe,
                table=table,
                shown=dealer.shown if dealer and not is_new else (),
                labels={
                    name: place.last[at] if place.last and at in lasting else ""
                    for name, at in self._labels.items()
                },
            )
        self._changed = {}


def _labels(layout: Layout) -> tuple[dict[str, int], list[str]]:
    """The columns that are carried, and the names of those that hold no one value for a coup."""
    roles = layout.roles
    used = [roles[role] for role in (*CARD_ROLES, "suit", "side") if role in roles]
    rows = [(each.number, each.cells) for each in layout.rows if each.cards]
    kept = labels = label_names(layout.header.cells, used, rows)
    if layout.is_sequence:
        kept = {role: roles[role] for role in ("table", "shoe") if role in roles}
    elif layout.gatherer:
        groups = [each for each in layout.gatherer.groups(layout.rows) if isinstance(each, list)]
        kept = {
            name: at
            for name, at in labels.items()
            if at in roles.values()
            or all(len({name_in(row.cells[at]) for row in group} - {""}) < 2 for group in groups)
        }
    in_use = {*kept.values(), roles.get("winner")}
    return kept, [name for name, at in labels.items() if at not in in_use]
