"""Which table and shoe each row belongs to, by its ids, hand numbers and markers."""

import re
from collections import deque
from dataclasses import dataclass, field
from itertools import pairwise

from ...errors import BaccaratError, note, quoted
from ...game.cards import Card
from ...game.logged import Doubt
from ...game.mentions import RowNotes
from ..rows import is_broken, names_total
from .cells import date_in, is_remark, marks_new_shoe, moment_in, name_in, no_column, whole_number
from .headings import CARD_ROLES
from .records import Record

MAX_TABLES = 10_000
_REMEMBERED = 100
"""The shoes at each table whose ids are known if they come back."""

_LOSS = re.compile("(?i)miss|lost|unknown|record")
_SHOE_ID = re.compile(r"(shoe\W{0,9})?[^\s\d]*\d\S*")

SET_APART = (
    "a gap, a comment, a header or a new date starts no shoe (above {rows}), so the coups are read "
    "as one shoe; a row that says 'new shoe' would part them"
)
_LONE = "a shoe has only one row ({rows}); check its id and number"
_UNNAMED = "an id or a hand number is missing ({rows}), so the shoe is taken to go on"
_RETURN = (
    "a shoe's id comes back, and starts a new shoe ({rows}); if the log has several tables, "
    'name their column with `columns={{"table": "NAME"}}`'
)
_JUMP = (
    "the hand numbers jump ({rows}); the rows are taken in order, "
    "and the cards of any missing coup stay unseen"
)


@dataclass
class TableState:
    """How far one table has come."""

    table: str
    name: str = ""
    """The shoe's id in the log."""
    shoes: int = 1
    """Under this id."""
    last: list[str] = field(default_factory=list)
    """The cells of the last coup."""
    rows: int = 0
    """In this shoe."""
    row: int = 0
    """The number of the last."""
    has_gap: bool = False
    """Whether a coup may be missing after the last."""
    hand: int | None = None
    expected: int | None = None
    """The next hand number, if the last was a typing error."""
    marked: str | None = None
    """The id that a marker gave to the shoe to come, or "" if it only ended the last."""
    shown: tuple[Card, ...] = ()
    """The cards seen since the last coup, outside any hand."""
    earlier: deque[str] = field(default_factory=lambda: deque(maxlen=_REMEMBERED))

    @property
    def shoe(self) -> str:
        return self.name if self.shoes == 1 else f"{self.name} {self.shoes}".strip()


class Places:
    """Follows the rows of a log. `now` is the place of the last row entered."""

    def __init__(self, roles: dict[str, int], sample: list[list[str]], notes: RowNotes) -> None:
        self._shoe_at, self._table_at, self.hand_at = map(roles.get, ("shoe", "table", "hand"))
        self.now = TableState("")
        self.tables = {"": self.now}
        self._notes = notes
        self._row, self._has_long_shoes = 0, False
        self._ids = [at for at in (self._shoe_at, self._table_at) if at is not None]
        card_columns = {roles.get(role) for role in CARD_ROLES}  # 3-5-12 is no date there.
        dates = [at for cells in sample[:1] for at, cell in enumerate(cells) if date_in(cell)]
        self._date_at = next((at for at in dates if at not in card_columns), None)
        steps = self._steps(sample)
        self._restarts = any(hand <= 1 < before for before, hand in steps)
        """Whether the hand numbers are known to start again with each shoe."""
        if self.hand_at is not None:
            others = [cell for cells in sample if (cell := cells[self.hand_at])]
            if not _is_counting(steps, sum(whole_number(cell) is None for cell in others)):
                self.hand_at = None
        self._filled = [
            at
            for at in (*self._ids, self.hand_at)
            if at is not None and 2 * sum(bool(_name(cells, at)) for cells in sample) > len(sample)
        ]
        """The columns of ids and numbers that are meant to be filled in on every row."""
        self.can_part = self._shoe_at is not None or self.hand_at is not None
        """Whether some column says where a shoe starts."""
        if "time" in roles:
            _refuse_newest_first([cells[roles["time"]] for cells in sample])

    def _steps(self, rows: list[list[str]]) -> list[tuple[int, int]]:
        """Each hand number, after the one before it at its table."""
        hands, table = dict[str, list[int]](), ""
        for cells in rows:
            table = _name(cells, self._table_at) or table
            if self.hand_at is not None and (hand := whole_number(cells[self.hand_at])) is not None:
                hands.setdefault(table, []).append(hand)
        return [step for numbers in hands.values() for step in pairwise(numbers)]

    def at(self, table: str) -> TableState:
        if table not in self.tables:
            if len(self.tables) > MAX_TABLES:
                raise BaccaratError(f"the log has too many tables; the limit is {MAX_TABLES:,}")
            self.tables[table] = TableState(table)
        return self.tables[table]

    def reach(self, record: Record) -> None:
        """Take in that some rows hold something, so that they are no gap."""
        self._row = max(self._row, record.number + record.more_rows)

    def mark(self, record: Record) -> TableState | None:
        """Take in a row with no coup. If it ends a shoe, give the place at which it does."""
        self.reach(record)
        cells = record.cells
        name, table = _name(cells, self._shoe_at), _name(cells, self._table_at)
        is_id = bool(_SHOE_ID.fullmatch(name))
        others = [cell for at, cell in enumerate(cells) if at != self._shoe_at or not is_id]
        names_table = table and (table in self.tables or (is_id and not marks_new_shoe(table)))
        place = self.at(table) if names_table else self.now
        if is_id and name != place.name:
            place.marked = name
        elif place.last and any(map(marks_new_shoe, others)):
            place.marked = place.marked or ""
        else:
            place.has_gap |= _may_be_coup(cells, place.last)
            return None
        return place

    def enter(self, record: Record) -> list[Doubt]:
        """Take in the row of a coup. Often only the first row of a shoe or table names it."""
        doubts: list[Doubt] = []
        number, cells = record.number, record.cells
        for at in self._ids:
            if "#" in cells[at] and is_broken(cells[at]):
                problem = f"a spreadsheet lost the id {quoted(cells[at])}"
                doubts.append(Doubt(f"row {number}", problem, "it is taken as the one before"))
                cells = [*cells[:at], "", *cells[at + 1 :]]
        place = self.now = self.at(_name(cells, self._table_at) or self.now.table)
        stated = _name(cells, self._shoe_at)
        name = stated or place.marked or place.name
        hand = None if self.hand_at is None else whole_number(cells[self.hand_at])
        if name != place.name:
            self._check_change(number, place, name, hand)
            self._start_shoe(place, name)
        elif place.marked == "" or self._starts_again(number, place, hand, doubts):
            if stated:
                problem = f"a new shoe seems to start, but its id is still {quoted(name)}"
                raise _contradiction(number, problem)
            self._start_shoe(place, name)
        elif place.rows and self._shoe_at is None and self._is_set_apart(number, cells, place):
            self._notes[SET_APART].add(number)
        for at in self._filled:
            if hand is None if at == self.hand_at else not name_in(record.cells[at]):
                self._notes[_UNNAMED].add(number)
                break
        place.expected = None if place.hand is None else place.hand + 2
        place.hand = place.hand if hand is None else hand
        place.last, place.marked = record.cells, None
        place.row, place.rows = number, place.rows + 1
        self.reach(record)
        self._has_long_shoes |= place.rows > 1
        return doubts

    def _is_set_apart(self, number: int, cells: list[str], place: TableState) -> bool:
        """By rows that hold nothing, or by its date."""
        at = self._date_at
        is_next_day = at is not None and date_in(cells[at]) != date_in(place.last[at])
        return is_next_day or number > self._row + 1

    def _start_shoe(self, place: TableState, name: str) -> None:
        self._end_shoe(place)
        place.shoes = place.shoes + 1 if name == place.name else 1
        place.name, place.hand, place.rows = name, None, 0

    def _end_shoe(self, place: TableState) -> None:
        if place.rows == 1 and (self.can_part or self._ids):
            self._notes[_LONE].add(place.row)

    def _check_change(self, number: int, place: TableState, name: str, hand: int | None) -> None:
        if hand is not None and place.hand is not None:
            self._restarts |= hand <= 1 < place.hand
            if self._restarts and hand == place.hand + 1 > 1:
                change = f"the shoe changes from {quoted(place.name)} to {quoted(name)}"
                raise _contradiction(number, f"{change}, but the hand numbers go on")
        if place.last and not place.name:
            note(f"row {number} is the first to name its shoe, and is taken to start one")
        if name in place.earlier:
            self._notes[_RETURN].add(number)
        else:
            place.earlier.append(name)

    def _starts_again(
        self, number: int, place: TableState, hand: int | None, doubts: list[Doubt]
    ) -> bool:
        if hand is None or place.hand is None or hand in (place.hand + 1, place.expected):
            return False
        if hand <= 1 and hand < place.hand:
            return True
        follows = f"hand {hand} follows hand {place.hand}"
        if self._shoe_at is None and hand == place.hand <= 1:
            problem = f"{follows}, so a shoe had only one coup or a number is mistyped"
            doubts.append(Doubt(f"row {number}", problem, "it is taken to start a shoe"))
            return True
        if self._shoe_at is None and hand < place.hand:
            fix = no_column("hand", "correct the log, add a shoe column")
            raise BaccaratError(f"row {number}: {follows}, so a shoe may or may not start; {fix}")
        self._notes[_JUMP].add(number)
        place.has_gap |= hand != place.hand
        return False

    def finish(self) -> None:
        for place in self.tables.values():
            self._end_shoe(place)
        if not self._has_long_shoes:
            self._notes.pop(_LONE, None)


def _contradiction(number: int, problem: str) -> BaccaratError:
    fix = 'correct the log, or say `columns={"shoe": ""}` or `columns={"hand": ""}`'
    return BaccaratError(f"row {number}: {problem}; {fix}")


def _backwards(what: str, role: str) -> BaccaratError:
    fix = no_column(role, "sort the log with its first coup first")
    return BaccaratError(f"the {what} run backwards; {fix}")


def _may_be_coup(cells: list[str], last: list[str]) -> bool:
    """Whether a row that holds no coup may have lost one, rather than be a total or a remark."""
    text = " ".join(cells).strip()
    if names_total(next(filter(None, cells), "")) or "burn" in text.lower():
        return False
    remarks = [cell for cell in set(cells) - set(last) if is_remark(cell)]
    return not remarks or bool(_LOSS.search(text))


def _is_counting(steps: list[tuple[int, int]], not_numbers: int) -> bool:
    """A column of ids that do not count says nothing of the order."""
    up = sum(hand == before + 1 or hand <= 1 < before for before, hand in steps)
    down = sum(hand == before - 1 and not hand <= 1 < before for before, hand in steps)
    others = len(steps) - up - down + not_numbers
    only_falls = all(hand < before for before, hand in steps) and len(steps) >= (2 if down else 6)
    if only_falls or down > up + others // 2:
        raise _backwards("hand numbers", "hand")
    return up > 0 or not (steps or not_numbers)


def _refuse_newest_first(times: list[str]) -> None:
    """A clock also falls at midnight, and where another table's rows begin."""
    steps = list(pairwise(filter(None, map(moment_in, times))))
    falls = sum(after < before for before, after in steps)
    rises = sum(after > before for before, after in steps)
    if falls > 1 + 3 * rises:
        raise _backwards("times", "time")


def _name(cells: list[str], at: int | None) -> str:
    return "" if at is None else name_in(cells[at])
