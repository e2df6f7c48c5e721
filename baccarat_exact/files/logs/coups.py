"""Records as logged coups, with a note of whatever was passed over."""

from collections.abc import Iterable, Iterator

from ...errors import BaccaratError, note, quoted
from ...game.logged import Awaited, Entry, LoggedCoup, Pause, Unreadable, quickly
from ...game.mentions import Mentions
from ...game.referee import winner_of
from ..tables import label_names
from .cells import is_remark, name_in
from .headings import CARD_ROLES
from .layout import Layout
from .places import Places
from .records import Record, is_total
from .refusals import ResultsOnly
from .sequence import Dealer


class CoupReader:
    def __init__(self, layout: Layout, file: str) -> None:
        self._layout, roles = layout, dict(layout.roles)
        self._file = f"{file}: " if file else ""
        self._winner_at = roles.get("winner")
        self._labels, self._unused = _labels(layout)
        self._lasting = [roles[role] for role in ("shoe", "table") if role in roles]
        if layout.is_sequence:
            roles.pop("hand", None)
        self._places = Places(roles, [each.cells for each in layout.sample if each.cards])
        self._dealers: dict[str, Dealer] = {}
        self._last: dict[str, list[str]] = {}
        """The cells of each table's last coup."""
        self._changed: dict[str, None] = {}
        """The tables whose coup to come has not been announced."""

    def entries(self, records: Iterable[Record | Pause]) -> Iterator[Entry]:
        self._note_layout()
        markers, burns, coups, recorded = Mentions(), Mentions(), 0, 0
        is_sequence = self._layout.is_sequence
        for record in records:
            if isinstance(record, Pause):
                if not coups:
                    self._changed[self._places.table] = None
                yield from self._awaited()
                yield record
            elif self._is_marker(record):
                is_burn = any(cell.lower().startswith("burn") for cell in record.cells)
                (burns if is_burn else markers).add(record.number)
                if (table := self._places.mark(record.cells)) is not None:
                    self._changed[table] = None
                elif self._places.table in self._dealers and self._may_have_lost_cards(record):
                    self._dealers[self._places.table].gap = record.number
            else:
                for coup in self._dealt(record) if is_sequence else [self._coup(record)]:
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
        if markers:
            note(f"passed over {markers.of('row')} with no cards ({markers.as_rows()})")
        if burns:
            note(f"passed over the burn ({burns.as_rows()}), whose cards stay among the unseen")
        self._places.note_doubts()
        if not is_sequence:
            self._layout.winners.note_codes()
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

    def _is_marker(self, record: Record) -> bool:
        """A row with no cards is still a coup if it says who won."""
        if record.cards:
            return False
        at = self._winner_at
        if at is None or self._layout.is_sequence:
            return True
        return not self._layout.winners.known(record.cells[at])

    def _may_have_lost_cards(self, record: Record) -> bool:
        roles = self._layout.roles
        has_text = bool(record.cells[roles.get("card", roles.get("rank", 0))])
        return not is_total(record.cells) and (has_text or not any(map(is_remark, record.cells)))

    def _enter(self, record: Record) -> None:
        self._places.enter(record.number, record.cells)
        self._last[self._places.table] = record.cells

    def _coup(self, record: Record) -> LoggedCoup:
        layout, cells, places = self._layout, record.cells, self._places
        if cells == self._last.get(places.table) and places.counts_hands:
            record = record._replace(fault="it repeats the coup before it; delete one of them")
        else:
            self._enter(record)
        labels = {name: cells[at] for name, at in self._labels.items()}
        place = f"{self._file}row {record.number}"
        try:
            hands = layout.reader.hands(record)
            stated = "" if self._winner_at is None else cells[self._winner_at]
            winner = layout.winners.known(stated)
            is_new_code = winner is None and name_in(stated)
            # Hands that break the rules prove nothing, and `replay` says what is wrong with them.
            if (is_new_code or layout.reader.totals) and not layout.referee.objection(hands):
                if fault := layout.reader.wrong_total(record, hands):
                    raise BaccaratError(fault)
                if is_new_code:
                    winner = layout.winners.learnt(stated, winner_of(hands))
        except BaccaratError as error:
            return Unreadable(
                fault=str(error), shoe=places.shoe, table=places.table, labels=labels, place=place
            )
        return quickly(
            LoggedCoup,
            player=hands[0],
            banker=hands[1],
            winner=winner,
            shoe=places.shoe,
            table=places.table,
            shown=(),
            labels=labels,
            place=place,
        )

    def _dealt(self, record: Record) -> Iterator[LoggedCoup]:
        self._enter(record)
        table, shoe = self._places.table, self._places.shoe
        dealer = self._dealers.get(table)
        if dealer is None or dealer.shoe != shoe:
            if dealer:
                dealer.finish()
            labels = {
                name: shoe if name == "shoe" else record.cells[at]
                for name, at in self._labels.items()
            }
            dealer = self._dealers[table] = Dealer(self._layout, shoe, table, labels, self._file)
            self._changed[table] = None
        return dealer.deal(record)

    def _awaited(self) -> Iterator[Awaited]:
        for table in self._changed:
            is_new = self._places.is_marked(table)
            cells, dealer = self._last.get(table), self._dealers.get(table)
            lasting = {self._layout.roles.get("table")} if is_new else self._lasting
            yield Awaited(
                shoe=self._places.shoe_to_come(table),
                table=table,
                shown=dealer.shown if dealer and not is_new else (),
                labels={
                    name: cells[at] if cells and at in lasting else ""
                    for name, at in self._labels.items()
                },
            )
        self._changed = {}


def _labels(layout: Layout) -> tuple[dict[str, int], list[str]]:
    """The columns that are carried, and the names of those that hold no one value for a coup."""
    roles = layout.roles
    used = [roles[role] for role in (*CARD_ROLES, "suit", "side") if role in roles]
    rows = [(each.number, each.cells) for each in layout.rows if each.cards]
    labels = label_names(layout.header.cells, used, rows)
    kept: dict[str, int]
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
    else:
        kept = labels
    in_use = {*kept.values(), roles.get("winner")}
    return kept, [name for name, at in labels.items() if at not in in_use]
