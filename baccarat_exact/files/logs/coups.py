"""Records as logged coups, with a note of whatever was passed over."""

from collections.abc import Iterable, Iterator
from typing import Any

from ...errors import BaccaratError, note, quoted
from ...game.logged import Awaited, Doubt, Entry, Gap, LoggedCoup, Pause, Unreadable, quickly
from ...game.mentions import Mentions
from ...game.referee import winner_of
from ...game.rules import NO_CARDS, Hands
from ..rows import names_total
from ..tables import label_names
from .cells import is_remark, name_in, whole_number
from .headings import CARD_ROLES
from .layout import Layout
from .places import Places
from .records import Record
from .refusals import ResultsOnly
from .sequence import IF_BURN, Dealer
from .winners import winner_by_totals, winner_named


class CoupReader:
    def __init__(self, layout: Layout, file: str, has_labels: bool) -> None:
        """Each coup's place starts with `file`. Without `has_labels`, other columns are noted."""
        self._layout, self._file, roles = layout, file, dict(layout.roles)
        self._labels, self._unused = _labels(layout, has_labels)
        if layout.is_sequence:
            roles.pop("hand", None)
        self._places = Places(roles, [each.cells for each in layout.sample if each.cards])
        self._markers, self._burns = Mentions(), Mentions()
        self._dealers: dict[str, Dealer] = {}
        self._changed: dict[str, None] = {}
        """The tables whose coup to come has not been announced."""

    def entries(self, records: Iterable[Record | Pause]) -> Iterator[Entry]:
        self._note_layout()
        take = self._dealt if self._layout.is_sequence else self._read
        coups = recorded = 0
        for record in records:
            if isinstance(record, Pause):
                if not coups:
                    self._changed[self._places.now.table] = None
                yield from self._awaited()
                yield record
            elif self._is_marker(record):
                self._mark(record)
            else:
                for entry in take(record):
                    if isinstance(entry, LoggedCoup):
                        self._changed[entry.table] = None
                        coups += 1
                        recorded += bool(
                            entry.player or entry.banker or isinstance(entry, Unreadable)
                        )
                    yield entry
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

    def _is_marker(self, record: Record) -> bool:
        """A row with no cards is still a coup if it says who won, or what the totals were."""
        if record.cards or self._layout.is_sequence:
            return not record.cards
        if self._layout.winners.known(record.winner):
            return False
        # Programs write totals of 0 in rows that are no coups.
        totals = [record.cells[at] for at in self._layout.reader.totals.values()]
        return not (any(map(whole_number, totals)) and self._stated_winner(record))

    def _mark(self, record: Record) -> None:
        cells, roles = record.cells, self._layout.roles
        is_burn = any(cell.lower().startswith("burn") for cell in cells)
        (self._burns if is_burn else self._markers).add(record.number)
        if place := self._places.mark(record.number, cells):
            self._changed[place.table] = None
        elif dealer := self._dealers.get(self._places.now.table):
            has_text = cells[roles.get("card", roles.get("rank", 0))]
            is_total = names_total(next(filter(None, cells), ""))
            if not is_total and (has_text or not any(map(is_remark, cells))):
                dealer.gap = record.number

    def _enter(self, record: Record) -> list[Gap | Doubt]:
        found = self._places.enter(record.number, record.cells, record.more_rows)
        return found and [
            each._replace(place=self._file + each.place) if isinstance(each, Doubt) else each
            for each in found
        ]

    def _read(self, record: Record) -> Iterator[Entry]:
        if record.cells == self._places.now.last and self._places.hand_at is not None:
            self._places.reach(record.number + record.more_rows)
            fault = "it repeats the coup before it; delete one of them"
            yield Unreadable(fault=fault, is_repeat=True, **self._fields(record, NO_CARDS, None))
            return
        yield from self._enter(record)
        hands = NO_CARDS
        try:
            hands = self._layout.reader.hands(record)
            coup = quickly(LoggedCoup, **self._fields(record, hands, self._winner(record, hands)))
        except BaccaratError as error:
            fields = self._fields(record, hands, self._stated_winner(record))
            coup = Unreadable(fault=str(error), **fields)
        yield coup

    def _winner(self, record: Record, hands: Hands) -> str | None:
        layout = self._layout
        winner, is_first = layout.winners.known(record.winner), self._places.now.rows == 1
        is_new_code = winner is None and name_in(record.winner)
        if not (is_new_code or layout.reader.totals or (is_first and layout.could_be_sequence)):
            return winner
        if objection := layout.referee.objection(hands):
            if is_first and layout.could_be_sequence:
                raise BaccaratError(f"{objection.reason}; correct the log, or {IF_BURN}")
            return self._stated_winner(record)  # `replay` says what is wrong with the hands.
        if fault := layout.reader.wrong_total(record, hands):
            raise BaccaratError(fault)
        return layout.winners.learnt(record.winner, winner_of(hands)) if is_new_code else winner

    def _stated_winner(self, record: Record) -> str | None:
        """By the winner column or the totals, unless they disagree."""
        by_totals = winner_by_totals(record.cells, self._layout.reader.totals.values())
        found = {self._layout.winners.known(record.winner), by_totals} - {None}
        return found.pop() if len(found) == 1 else None

    def _dealt(self, record: Record) -> Iterator[Entry]:
        yield from (each for each in self._enter(record) if isinstance(each, Doubt))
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


def _labels(layout: Layout, has_labels: bool) -> tuple[dict[str, int], list[str]]:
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
    in_use = {*kept.values(), roles.get("winner")} if has_labels else roles.values()
    return kept, [name for name, at in labels.items() if at not in in_use]
