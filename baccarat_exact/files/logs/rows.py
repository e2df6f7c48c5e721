"""This module tells a log's coups from its other rows, and finds where each shoe starts."""

import re
from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from ...errors import BaccaratError, located, note, quoted
from ...game.cards import SPREADSHEET_ERROR, Card
from ...game.logged import LoggedCoup
from ...game.mentions import FirstFew
from ..cells import Row, row_text
from ..header import column_flag
from ..table import InputTable
from .headings import CARD_ROLES, TOTALS
from .words import (
    FILLERS,
    is_remark,
    is_summary_or_comment,
    is_title,
    normal_id,
    starts_shoe,
    whole_number,
)

MAX_TABLES = 10_000
_IDS_REMEMBERED = 100

_BURN = re.compile(r"(?i)burn(t|ed)?([ _]?cards?)?(:? (\w\w?\b\W*)+)?:?")
_IDS = re.compile(r"(?i)(table )?\S{0,40}\n((shoe )?\S{0,40}\d\S{0,40})?")
_MAY_BE_MARKER = re.compile("shoe|shuffle|洗牌|burn")
_CLOCK = re.compile(r"(\d\d?):(\d\d)(?::(\d\d))?|^(\d{10,13})\b")


def rows_and_pauses(table: InputTable) -> Iterator[Row | None]:
    """Yield every row under the header, and None whenever live input pauses."""
    if table.is_paused():
        yield None
    for row in table.rows(keep=lambda cells: True):
        yield row
        if table.is_paused():
            yield None


@dataclass(slots=True)
class TablePosition:
    """This records how far one table has come in its shoe."""

    table: str
    shoe: str = ""
    hand: int | None = None
    last: list[str] = field(default_factory=list)
    """These are the cells of the last row that held a coup, or part of one, in this shoe."""
    rows: int = 0
    """This counts such rows."""
    coup: LoggedCoup | None = None
    """This is the last coup. If it proved faulty, it may be typed again with the same number."""
    starts_shoe: bool = True
    gaps: int = 0
    shown: tuple[Card, ...] = ()
    is_marked: bool = False
    """This is true from a row that ends the shoe until the next row with a coup."""
    earlier_ids: deque[str] = field(default_factory=lambda: deque(maxlen=_IDS_REMEMBERED))
    times: deque[list[int]] = field(default_factory=lambda: deque(maxlen=3))

    def start_shoe(self) -> None:
        self.hand, self.last, self.rows, self.shown = None, [], 0, ()
        self.starts_shoe, self.gaps = True, 0
        self.times.clear()


class LogRows:
    """This follows a log's rows. `now` is the position of the last row that `data` yielded."""

    def __init__(self, table: InputTable, columns: dict[str, int]) -> None:
        self.table, self.columns = table, columns
        self.card_columns = [columns[role] for role in CARD_ROLES if role in columns]
        self.has_cards = bool(self.card_columns)
        has_numbered_cards = "hand" in columns and bool(columns.keys() & {"card", "rank"})
        self.has_row_per_card = has_numbered_cards or "side" in columns
        self._play = self.card_columns + [columns[x] for x in ("winner", *TOTALS) if x in columns]
        self._ids = [columns[role] for role in ("table", "shoe") if role in columns]
        self._context = {*self._ids, columns.get("time")}
        self._ignores_signs = bool({"shoe", "hand"} & columns.keys() or "shoe" in table.chosen)
        self.now, self.marks_burn = TablePosition(""), False
        self._tables, self._changed = {"": self.now}, dict[str, TablePosition]()
        self._labels: dict[str, int] | None = None
        self._headings = {
            heading.lower()
            for heading in table.header
            if len(heading) > 1 and not heading.isdecimal()
        }
        self._header_text = row_text(table.header).lower()
        self._jumps, self._marker_lacks_table = FirstFew(), False
        self._restarts = set[bool]()
        """This records whether the hand numbers started again, at each change of the shoe's id."""

    def data(self, rows: Iterable[Row | None]) -> Iterator[Row | None]:
        """Yield the rows that hold a coup or part of one, and the pauses."""
        self._refuse_sign_beside_coup(self.table.header)
        for row in rows:
            try:
                is_data = row is None or (self._holds_coup(row) and self._enter(row))
            except BaccaratError:
                with located(f"row {row[0]}" if row else ""):
                    raise
            if is_data:
                yield row
        if self._jumps:
            note(f"the hand numbers jump at {self._jumps.as_rows()}, so some coups are missing")

    def cell(self, cells: list[str], role: str) -> str:
        return cells[self.columns[role]] if role in self.columns else ""

    def coup(self, row: Row) -> LoggedCoup:
        """Start the next coup at the current table. The caller fills in its cards and winner."""
        (number, cells), now = row, self.now
        coup = self._coup_at(now, cells)
        coup.place, coup.hand = f"row {number}", self.cell(cells, "hand")
        if self.table.header and len(cells) > len(self.table.header):
            coup.fault = (
                "it has more cells than the header; give each column a heading, "
                "and put quotes around a cell that holds the separator"
            )
        now.coup, now.starts_shoe, now.gaps, now.shown = coup, False, 0, ()
        self._changed[now.table] = now
        return coup

    def next_coups(self) -> Iterator[LoggedCoup]:
        """Yield the coup not yet dealt at each table that has changed since the last call."""
        changed = list(self._changed.values()) if self._labels is not None else [self.now]
        self._changed = {}
        for position in changed:
            cells = [""] * max(len(self.table.header), max(self.columns.values()) + 1)
            for role, name in (("table", position.table), ("shoe", position.shoe)):
                if role in self.columns and not (role == "shoe" and position.is_marked):
                    cells[self.columns[role]] = name
            coup = self._coup_at(position, cells)
            coup.is_next = True
            yield coup

    def _coup_at(self, position: TablePosition, cells: list[str]) -> LoggedCoup:
        if self._labels is None:
            self._labels = self._label_columns(cells)
        return LoggedCoup(
            player=(),
            banker=(),
            table=position.table,
            shoe=position.shoe,
            starts_shoe=position.starts_shoe,
            gaps=position.gaps,
            shown=position.shown,
            labels={name: cells[at] for name, at in self._labels.items()},
        )

    def _label_columns(self, first: list[str]) -> dict[str, int]:
        """Name the columns that are carried into the output, which are all but the cards."""
        cards = {*self.card_columns, self.columns.get("suit"), self.columns.get("side")}
        headings = dict(enumerate(self.table.header)) or {x: y for y, x in self.columns.items()}
        labels: dict[str, int] = {}
        for at, heading in sorted(headings.items()):
            if at not in cards and (heading or first[at]):
                labels[heading if heading and heading not in labels else f"column {at + 1}"] = at
        return labels

    def _holds_coup(self, row: Row) -> bool:
        """Return whether a row is data. Any other starts a shoe, or is left out with a note."""
        cells = row[1]
        text = " ".join(filter(None, cells)).lower()
        if _MAY_BE_MARKER.search(text) and self._take_marker(row):
            return False
        others = [cell for at, cell in enumerate(cells) if cell and at not in self._context]
        is_aside = is_summary_or_comment(cells) or text == self._header_text
        if is_aside or (len(others) == 1 and is_remark(others[0])):
            self.table.leave_out(row)
        elif self.has_cards and cells[self.card_columns[0]].lower() in self._headings:
            raise BaccaratError("this is another header; give each log a file of its own")
        elif not FILLERS.issuperset([cells[at].lower() for at in self._play]):
            return True
        else:
            self._take_row_without_coup(row, others)
        return False

    def _take_row_without_coup(self, row: Row, others: list[str]) -> None:
        """Follow the row's ids. Unless it only names an event, it may be a coup that was lost."""
        cells = row[1]
        has_ids = _IDS.fullmatch(f"{self.cell(cells, 'table')}\n{self.cell(cells, 'shoe')}")
        has_more = any(cell for at, cell in enumerate(cells) if at not in self._ids)
        if has_ids:
            self._move_to(cells)
        if has_more or not has_ids:
            self.table.leave_out(row)
        is_event = len(others) == 1 and is_title(others[0]) and others[0].lower() not in FILLERS
        is_same_coup = self.now.hand is not None and self._hand(cells) == self.now.hand
        if has_more and not (is_event or is_same_coup):
            self.now.gaps += 1

    def _take_marker(self, row: Row) -> bool:
        """Handle a row that marks the burn or a new shoe, and return whether it was one."""
        cells = row[1]
        has_two_hands = sum(bool(cells[at]) for at in self.card_columns) > 1
        if any(map(_BURN.fullmatch, cells)) and not has_two_hands:
            self.marks_burn = True
            self.table.leave_out(row)
            return True
        signs = [cell for at, cell in enumerate(cells) if at not in self._ids and starts_shoe(cell)]
        if starts_shoe(row_text(cells)):
            cells = [""] * len(cells)
        elif not signs:
            return False
        elif {self.cell(cells, role) for role in (*CARD_ROLES, "winner")} - {*signs, *FILLERS}:
            self._move_to(cells)
            self._refuse_sign_beside_coup(signs if self.now.last else [])
            return False
        self._move_to_table(cells)
        self._marker_lacks_table = "table" in self.columns and not self.cell(cells, "table")
        self.now.is_marked |= bool(self.now.last)
        self.now.start_shoe()
        self._changed[self.now.table] = self.now
        self._move_to(cells)
        return True

    def _refuse_sign_beside_coup(self, cells: list[str]) -> None:
        if not self._ignores_signs and (sign := next(filter(starts_shoe, cells), None)):
            raise BaccaratError(
                f"{quoted(sign)} stands beside a coup, so a shoe could start before it or after "
                "it; put 'new shoe' in a row of its own, or name a column of shoe ids with "
                f"{column_flag('shoe')}, or add {column_flag('shoe', '')} to ignore it"
            )

    def _hand(self, cells: list[str]) -> int | None:
        return whole_number(cells[self.columns["hand"]]) if "hand" in self.columns else None

    def _move_to_table(self, cells: list[str]) -> None:
        if key := normal_id(name := self._id(cells, "table")):
            if key not in self._tables and len(self._tables) > MAX_TABLES:
                raise BaccaratError(f"the log has too many tables; the limit is {MAX_TABLES:,}")
            self.now = self._tables.get(key) or self._tables.setdefault(key, TablePosition(name))

    def _id(self, cells: list[str], role: str) -> str:
        name = self.cell(cells, role)
        if "#" in name and re.match(SPREADSHEET_ERROR, name):
            raise BaccaratError(f"a spreadsheet lost the {role}'s id, {quoted(name)}; fill it in")
        return name

    def _move_to(self, cells: list[str]) -> None:
        """Go to the table and the shoe that a row names. A blank continues the last one."""
        self._move_to_table(cells)
        now, name = self.now, self._id(cells, "shoe")
        if name == now.shoe or normal_id(name) in ("", normal_id(now.shoe)):
            return
        hand = self._hand(cells)
        if now.last and not now.shoe and hand not in (0, 1):
            raise BaccaratError(
                f"the coups above have no shoe id, so they may or may not be in {quoted(name)}; "
                "fill in the id of the first"
            )
        if hand is not None and now.hand is not None:
            self._restarts.add(hand <= now.hand)
            if len(self._restarts) == 2:
                raise _contradiction("the hand numbers start again at some new shoes but not all")
        if normal_id(name) in now.earlier_ids and not (now.is_marked or hand in (0, 1)):
            raise BaccaratError(
                f"the shoe {quoted(name)} comes back, so it could go on or be a new one; "
                f"if the log has several tables, name their column with {column_flag('table')}, "
                "or else put a row that says 'new shoe' above this one"
            )
        now.earlier_ids.append(normal_id(name))
        now.start_shoe()
        now.shoe, now.is_marked = name, False
        self._changed[now.table] = now

    def _enter(self, row: Row) -> bool:
        """Move to a row of data, and return False if it only repeats the coup before it."""
        cells = row[1]
        if self._ids:
            self._move_to(cells)
        now, hand = self.now, self._hand(cells)
        if self._marker_lacks_table and now.last:
            raise BaccaratError(
                "the new shoe above could be at either table; put the table in its row"
            )
        self._marker_lacks_table = False
        if hand is not None and now.hand is not None and hand != now.hand + 1:
            if hand > now.hand:
                self._jumps.add(row[0])
                now.gaps += 1
            elif hand < now.hand and hand <= 1:
                now.start_shoe()
                now.is_marked = True
            elif hand == now.hand and self._repeats(cells):
                self.table.leave_out(row)
                return False
            elif hand < now.hand or not (self.has_row_per_card or (now.coup and now.coup.fault)):
                raise BaccaratError(
                    f"hand {hand} follows hand {now.hand}; put the coups in order, with a row that "
                    f"says 'new shoe' where one starts, or add {column_flag('hand', '')}"
                )
        if now.is_marked and normal_id(self.cell(cells, "shoe")):
            raise _contradiction(f"a new shoe starts, but its id is still {quoted(now.shoe)}")
        if "time" in self.columns:
            self._check_time(cells[self.columns["time"]])
        now.hand = now.hand if hand is None else hand
        now.last, now.rows, now.is_marked = cells, now.rows + 1, False
        return True

    def _repeats(self, cells: list[str]) -> bool:
        """Return whether a row has the last coup's cards again, as a second wager on it may."""
        is_same = all(cells[at] in ("", self.now.last[at]) for at in self._play)
        return is_same and self.has_cards and not self.has_row_per_card

    def _check_time(self, cell: str) -> None:
        """Refuse a time that falls twice in a row. It falls once at midnight."""
        found, times = _CLOCK.search(cell[:100]), self.now.times
        time = [int(part) for part in found.groups() if part] if found else None
        if time and not (times and times[-1] == time):
            times.append(time)
            if len(times) == 3 and times[0] > times[1] > times[2]:
                raise BaccaratError(
                    "the times run backwards; sort the log with its first coup first, "
                    f"or add {column_flag('time', '')}"
                )


def _contradiction(problem: str) -> BaccaratError:
    flags = f"{column_flag('shoe', '')} or {column_flag('hand', '')}"
    return BaccaratError(f"{problem}; correct the log, or add {flags}")
