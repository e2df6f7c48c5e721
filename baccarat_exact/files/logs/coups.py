"""What every kind of log shares: its rows are followed from shoe to shoe, and none is lost."""

from abc import ABC, abstractmethod
from collections.abc import Iterator

from ...errors import BaccaratError, note, quoted
from ...game.logged import Entry, Pause, ReadCoup
from ...game.mentions import RowNotes
from ..rows import Row, is_comment
from ..settings import Assumed
from ..tables import OpenTable, label_names
from .cells import marks_new_shoe, name_in
from .headings import CARD_ROLES
from .layout import Layout
from .places import Places, TableState
from .records import Record
from .settings import LogSettings

PASSED_OVER = "passed over {count} with no coup ({rows})"
_TITLE = "passed over {rows}, above the header"
_NEW_SHOE = "a marker parts the shoes ({rows})"
_BESIDE = "a sign of a new shoe beside a coup starts none ({rows}); give it a row of its own"
_BURN = "passed over the burn ({rows}), whose cards stay among the unseen"
_NO = ("", "0", "false", "no", "n")


class CoupReader(ABC):
    """Each kind of log says which of its records are markers, and what coups the others hold."""

    def __init__(self, layout: Layout) -> None:
        self.layout, self.notes = layout, RowNotes()
        sample = [record.cells for record in layout.sample if self.is_recorded(record)]
        self.places = Places(layout.roles, sample, self.notes)
        self.labels = self._labels()
        spare = set(range(len(layout.header.cells))) - set(layout.roles.values())
        self._remarks = set() if "shoe" in layout.roles else spare
        """The columns that could tell of a new shoe, where no id settles it."""
        self.has_coups = False
        self.changed: dict[str, TableState] = {}
        """The tables whose coup to come has not been announced."""

    def is_recorded(self, record: Record) -> bool:
        """Whether it holds what the log is kept for. Only such records show what a column is."""
        return bool(record.cards)

    def is_marker(self, record: Record) -> bool:
        return not self.is_recorded(record)

    @abstractmethod
    def coups(self, record: Record) -> Iterator[Entry]: ...

    def carried(self, others: dict[str, int]) -> dict[str, int]:
        """Of the columns that hold no cards, those that have one value for a coup."""
        return others

    def finish(self) -> None:
        if not self.has_coups:
            raise BaccaratError("the log holds no coup; add the cards of at least one")

    def entries(self, table: OpenTable, assumed: Assumed) -> Iterator[Entry]:
        for record in self.layout.records(self._arriving(table, assumed)):
            if isinstance(record, Pause):
                if not self.has_coups:
                    self.changed[self.places.now.table] = self.places.now
                yield from self._awaited()
                yield record
            elif self.is_marker(record):
                self.mark(record)
            else:
                self.places.now.has_gap |= table.holes.any_above(record.number)
                yield from self.coups(record)
                if self._remarks and self.places.now.rows > 1 and self._says_new_shoe(record):
                    self.notes[_BESIDE].add(record.number)
        self.finish()
        self.places.finish()
        self.notes.tell()
        yield from self._awaited()

    def mark(self, record: Record) -> bool:
        """Take in a marker, and say whether it ends a shoe."""
        if place := self.places.mark(record):
            self.changed[place.table] = place
        is_burn = any(cell.lower().startswith("burn") for cell in record.cells)
        self.notes[_BURN if is_burn else _NEW_SHOE if place else PASSED_OVER].add(record.number)
        return bool(place)

    def coup_of(self, record: Record, fault: str = "") -> ReadCoup:
        """A coup where the log now stands, for its cards and its winner to be filled in."""
        place = self.places.now
        labels = {name: record.cells[at] for name, at in self.labels.items()}
        coup = ReadCoup(place.table, place.shoe, labels, f"row {record.number}", fault=fault)
        coup.follows_gap, place.has_gap = place.has_gap, False
        self.changed[place.table], self.has_coups = place, True
        return coup

    def _says_new_shoe(self, record: Record) -> bool:
        """In words, or by a yes under a heading such as new_shoe."""
        for at in self._remarks:
            cell, heading = record.cells[at], self.layout.header.cells[at]
            if marks_new_shoe(cell) or (marks_new_shoe(heading) and name_in(cell) not in _NO):
                return True
        return False

    def _arriving(self, table: OpenTable, assumed: Assumed) -> Iterator[Row | Pause]:
        layout, settings = self.layout, LogSettings(assumed, self.layout.options.waived)
        settings.check(table.stated)
        rows = layout.below(map(self._noted, table))
        for row in settings.checked(rows, layout.header, table.sample):
            yield row
            if table.waiting():
                yield Pause()

    def _noted(self, row: Row) -> Row:
        """Titles and comments are named, as a comment may be what is left of a coup."""
        (number, cells), top = row, self.layout.header.number
        if 0 < number < top:
            self.notes[_TITLE].add(number)
        elif "#" in cells[0] and is_comment(cells[0]) and number > top:
            is_read = marks_new_shoe(cells[0]) or self.layout.recorder.holds_coup(cells)
            if not is_read:
                self.notes[PASSED_OVER].add(number)
        return row

    def _awaited(self) -> Iterator[ReadCoup]:
        for table, place in self.changed.items():
            is_new = place.marked is not None
            lasting = list(map(self.layout.roles.get, ["table"] if is_new else ["table", "shoe"]))
            labels = {
                name: place.last[at] if place.last and at in lasting else ""
                for name, at in self.labels.items()
            }
            shoe, shown = (f"after {place.shoe}", ()) if is_new else (place.shoe, place.shown)
            yield ReadCoup(table, shoe, labels, shown=shown, is_awaited=True)
        self.changed = {}

    def _labels(self) -> dict[str, int]:
        """The columns that are carried. Those that are neither shown nor read get a note."""
        layout, roles, has_labels = self.layout, self.layout.roles, self.layout.options.has_labels
        cards = [roles[role] for role in (*CARD_ROLES, "suit", "side") if role in roles]
        rows = [(each.number, each.cells) for each in layout.rows if self.is_recorded(each)]
        others = label_names(layout.header.cells, cards, rows)
        carried = self.carried(others)
        used = {*carried.values(), roles.get("winner")} if has_labels else {*roles.values()}
        if not (has_labels or layout.gatherer) and self.places.hand_at is None:
            used.discard(roles.get("hand"))
        if unused := [quoted(name) for name, at in others.items() if at not in used]:
            is_told = "shoe" in roles or "shoe" in layout.options.chosen
            fix = "" if is_told else '; if one names the shoe, say `columns={"shoe": "NAME"}`'
            note(f"columns passed over: {', '.join(unused)}{fix}")
        return carried
