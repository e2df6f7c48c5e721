"""This module tells a log's coups from its other rows, and finds where each shoe starts."""

import re
from collections import defaultdict, deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from ...errors import BaccaratError, note, quoted
from ...game.cards import Card
from ...game.faults import FirstFew
from ...game.logged import LoggedCoup
from ..cells import Row, is_error_value, row_text, simplify
from ..header import column_flag, flag_for
from ..table import InputTable
from .headings import CARD_ROLES, TOTALS
from .words import is_comment_or_total, normal_id, starts_shoe, whole_number, winner_named

MAX_TABLES = 10_000

_BURN = re.compile(r"(?i)burn(t|ed)?([ _]?cards?)?")
_MAY_BE_MARKER = re.compile("shoe|shuffle|洗牌|burn")
_CLOCK = re.compile(r"(\d\d?):(\d\d)(?::(\d\d))?|^(\d{10,14})\b|(?:^| )(\d\d?)[.h](\d\d)$")


@dataclass(slots=True)
class TablePosition:
    """This holds the shoe and the hand number that the log has reached at one gaming table."""

    table: str
    shoe: str = ""
    hand: int | None = None
    last: list[str] = field(default_factory=list)
    """These are the cells of the last row of data in this shoe."""
    coup: LoggedCoup | None = None
    """This is the last coup in this shoe."""
    follows_gap: bool = False
    shown: tuple[Card, ...] = ()
    is_marked: bool = False
    """This is true from a row that ends a shoe until the next row of data."""
    restarts: bool | None = None
    """This says whether the hand numbers started again the last time that the shoe changed."""
    earlier_ids: deque[str] = field(default_factory=lambda: deque(maxlen=100))
    times: deque[list[int]] = field(default_factory=lambda: deque(maxlen=3))


class LogRows:
    """This picks out the rows of a log that hold coups, and tracks the table and shoe of each.

    After `data` yields a row, `now` is the position at that row's table, and `starts_shoe` says
    whether it is the first row of a shoe.
    """

    def __init__(self, table: InputTable, columns: dict[str, int], order: str | None) -> None:
        self.table, self.columns = table, columns
        self.card_columns = [columns[role] for role in CARD_ROLES if role in columns]
        has_single_cards = bool(columns.keys() & {"card", "rank"})
        self.has_row_per_card = "side" in columns or (has_single_cards and "hand" in columns)
        self.is_sequence = has_single_cards and not (self.has_row_per_card or order)
        self.now, self.marks_burn, self.starts_shoe = TablePosition(""), False, False
        self._play = self.card_columns + [columns[x] for x in ("winner", *TOTALS) if x in columns]
        self.states_winner = self._play != self.card_columns
        self._tables, self._changed = {"": self.now}, {"": self.now}
        self._jumps, self._repeated = FirstFew(), FirstFew()
        cards = {*self.card_columns, columns.get("suit"), columns.get("side")}
        headings = dict(enumerate(table.header)) or {at: role for role, at in columns.items()}
        self._labels: dict[str, int] = {}
        for at, heading in sorted(headings.items()):
            if at not in cards and (heading or any(table.header[at:])):
                is_new = heading and heading not in self._labels
                self._labels[heading if is_new else f"column_{at + 1}"] = at
        self._has_ids = bool(columns.keys() & {"shoe", "hand"}) or "shoe" in table.chosen
        for heading in filter(starts_shoe, self._labels):
            self._refuse_marker_beside_coup(heading)

    def cell(self, cells: list[str], role: str) -> str:
        return cells[self.columns[role]] if role in self.columns else ""

    def data(self, rows: Iterable[Row | None]) -> Iterator[Row | None]:
        """Yield the rows that hold a coup or part of one. None means that a pipe has paused."""
        for row in rows:
            if row is None:
                yield None
                continue
            try:
                is_data = self._is_data(row) and self._enter(row)
            except BaccaratError as error:
                raise BaccaratError(f"row {row[0]}: {error}") from None
            if is_data:
                yield row
        if self._repeated:
            note(f"repeats of the coup above are not dealt again ({self._repeated.as_rows()})")
        if self._jumps:
            note(f"the hand numbers jump at {self._jumps.as_rows()}, so some coups are missing")

    def coup(self, row: Row) -> LoggedCoup:
        """Return a new coup with this row's table, shoe and hand number, but as yet no cards."""
        (number, cells), now = row, self.now
        now.coup = coup = self._next_coup(now, cells)
        coup.place, coup.hand = f"row {number}", self.cell(cells, "hand")
        if self.table.header and len(cells) > len(self.table.header):
            coup.fault = "it has more cells than the header; put quotes around a cell with commas"
        now.follows_gap, now.shown = False, ()
        self._changed[now.table] = now
        return coup

    def next_coups(self) -> Iterator[LoggedCoup]:
        """Yield an empty coup, marked `is_next`, for each table with play since the last call."""
        changed, self._changed = self._changed, {}
        for position in changed.values():
            ids = {"table": position.table, "shoe": "" if position.is_marked else position.shoe}
            cells = defaultdict(str, {self.columns.get(role, -1): ids[role] for role in ids})
            coup = self._next_coup(position, cells)
            coup.is_next = True
            yield coup

    def _next_coup(self, at: TablePosition, cells: list[str] | dict[int, str]) -> LoggedCoup:
        return LoggedCoup(
            player=(),
            banker=(),
            table=at.table,
            shoe=at.shoe,
            starts_shoe=at.coup is None,
            follows_gap=at.follows_gap,
            shown=at.shown,
            labels={name: cells[column] for name, column in self._labels.items()},
        )

    def _is_data(self, row: Row) -> bool:
        """Return whether a row is data. Any other starts a shoe, or is left out with a note."""
        cells = row[1]
        if _MAY_BE_MARKER.search(" ".join(cells).lower()) and self._take_marker(row):
            return False
        if not is_comment_or_total(cells):
            self._move_to(cells)
            if any(map(cells.__getitem__, self._play)) or self._lacks_its_data(cells):
                return True
        self.table.leave_out(row)
        return False

    def _lacks_its_data(self, cells: list[str]) -> bool:
        """Return whether a row should have had a card or a result, judging by its other cells."""
        if self.is_sequence:  # A row with a number or a time of its own should have a card.
            ids = self.columns.get("shoe"), self.columns.get("table")
            return any(cell[:1].isdecimal() for at, cell in enumerate(cells) if at not in ids)
        named = {f"{name.lower()}_total": at for name, at in self._labels.items()}
        if all(role in named and cells[named[role]].isdecimal() for role in TOTALS):
            flags = " and ".join(column_flag(role, named[role] + 1) for role in TOTALS)
            raise BaccaratError(f"it has no cards; if it has the hands' totals, add {flags}")
        return not self.card_columns and bool(self.cell(cells, "hand") or self.cell(cells, "time"))

    def _take_marker(self, row: Row) -> bool:
        """Handle a row that marks the burn or a new shoe, and return whether it was one."""
        cells = row[1]
        if any(map(_BURN.fullmatch, cells)):
            self.marks_burn = True
            self.table.leave_out(row)
            return True
        signs = set(filter(starts_shoe, cells)) - {self.cell(cells, "shoe")}
        if starts_shoe(row_text(cells)):
            cells = [""] * len(cells)
        elif not signs:
            return False
        elif {self.cell(cells, role) for role in (*CARD_ROLES, "winner")} - {*signs, ""}:
            if self.now.last:
                self._refuse_marker_beside_coup(signs.pop())
            return False
        if len(self._tables) > 2 and not self.cell(cells, "table"):
            raise BaccaratError("the new shoe could be at any table; put the table in this row")
        self._move_to_table(cells)
        self._start_shoe(is_marked=self.now.is_marked or bool(self.now.last))
        self._move_to(cells)
        return True

    def _refuse_marker_beside_coup(self, marker: str) -> None:
        """Refuse "new shoe" on a coup's own row, unless the log has shoe ids or hand numbers."""
        if not self._has_ids:
            raise BaccaratError(
                f"{quoted(marker)} stands beside a coup, so a shoe could start before it or "
                f"after it; give it a row of its own, or ignore it with {column_flag('shoe', '')}"
            )

    def _start_shoe(self, is_marked: bool) -> None:
        now = self._changed[self.now.table] = self.now
        now.hand, now.last, now.coup, now.shown, now.is_marked = None, [], None, (), is_marked
        now.times.clear()

    def _id(self, cells: list[str], role: str) -> str:
        if "#" in (name := self.cell(cells, role)) and is_error_value(name):
            raise BaccaratError(f"a spreadsheet lost the {role}'s id, {quoted(name)}; fill it in")
        return normal_id(name)

    def _move_to_table(self, cells: list[str]) -> None:
        if table := self._id(cells, "table"):
            if table not in self._tables:
                if len(self._tables) > MAX_TABLES:
                    raise BaccaratError(f"the log has too many tables; the limit is {MAX_TABLES:,}")
                self._tables[table] = TablePosition(self.cell(cells, "table"))
                self._changed.pop("", None)
            self.now = self._tables[table]

    def _move_to(self, cells: list[str]) -> None:
        """Switch to the gaming table and the shoe that a row names. A blank id changes nothing."""
        self._move_to_table(cells)
        now, shoe = self.now, self._id(cells, "shoe")
        if shoe in ("", normal_id(now.shoe)):
            return
        hand = whole_number(self.cell(cells, "hand"))
        if (shoe in now.earlier_ids or not now.shoe) and now.last and hand not in (0, 1):
            raise BaccaratError(
                f"the shoe {quoted(shoe)} could be a new one, or go on from a row above; give "
                f"each shoe its own id on its first row, or name tables with {column_flag('table')}"
            )
        if hand is not None and now.hand is not None:
            restarts = hand <= now.hand
            if now.restarts not in (None, restarts):
                raise BaccaratError(
                    "the hand numbers start again with some new shoes but not all, so an id may "
                    f"be mistyped; correct it, or add {column_flag('hand', '')}"
                )
            now.restarts = restarts
        now.earlier_ids.append(shoe)
        self._start_shoe(is_marked=False)
        now.shoe = self.cell(cells, "shoe")

    def _enter(self, row: Row) -> bool:
        """Check a row's hand number, and return False if the row repeats the coup above it."""
        (number, cells), now = row, self.now
        hand = whole_number(self.cell(cells, "hand"))
        if now.last and not self.card_columns and winner_named(self.cell(cells, "winner")):
            self._refuse_tally(cells)
        if hand is None and self._is_second_wager(cells):
            self._repeated.add(number)
            return False
        if hand is None or now.hand is None or hand == now.hand + 1:
            pass
        elif hand > now.hand:
            self._refuse_jump_in_ids()
            self._jumps.add(number)
            now.follows_gap = True
        elif hand < now.hand and hand <= 1:
            self._start_shoe(is_marked=True)
        elif hand == now.hand and (self.has_row_per_card or (now.coup and now.coup.fault)):
            pass  # This is another card of the coup, or a faulty coup typed again.
        elif hand == now.hand and self._repeats(cells):
            self._repeated.add(number)
            return False
        else:
            raise BaccaratError(
                f"hand {hand} follows hand {now.hand}; put the coups in order, with a row that "
                f"says 'new shoe' where one starts, or add {column_flag('hand', '')}"
            )
        if now.is_marked and self._id(cells, "shoe"):
            raise BaccaratError(
                f"a new shoe starts, but its id is still {quoted(now.shoe)}; correct the log, "
                f"or add {column_flag('shoe', '')}"
            )
        if "time" in self.columns:
            self._check_time(cells[self.columns["time"]])
        self.starts_shoe = not now.last
        now.hand, now.last, now.is_marked = now.hand if hand is None else hand, cells, False
        return True

    def _refuse_jump_in_ids(self) -> None:
        """Refuse results whose hand numbers jump, if their heading says that they are only ids."""
        header, at = self.table.header, self.columns["hand"]
        if self.card_columns or "hand" in self.table.chosen:
            return
        if simplify(self.cell(header, "hand")).endswith("id"):
            raise BaccaratError(
                f"the ids jump here; add {flag_for('hand', header, at)} if that means that coups "
                f"are missing, or else {column_flag('hand', '')}"
            )

    def _repeats(self, cells: list[str]) -> bool:
        """Return whether a row has the last coup's cards again, as a second wager on it may."""
        return all(cells[at] in ("", self.now.last[at]) for at in self._play)

    def _is_second_wager(self, cells: list[str]) -> bool:
        """Return whether a row with no hand number has the last coup's time and hands again."""
        last, time = self.now.last, self.cell(cells, "time")
        has_same_time = bool(last and _CLOCK.search(time) and time == self.cell(last, "time"))
        return has_same_time and len(self.card_columns) > 1 and self._repeats(cells)

    def _refuse_tally(self, cells: list[str]) -> None:
        """Refuse a result that lacks the hand number or the time that the one above it has."""
        for role, parse in (("hand", re.compile(r"\d").search), ("time", _CLOCK.search)):
            if parse(self.cell(self.now.last, role)) and not parse(self.cell(cells, role)):
                raise BaccaratError(
                    f"it has no {role}, so it could be a coup or a total; fill that in, "
                    f"begin the row with #, or add {column_flag(role, '')}"
                )

    def _check_time(self, cell: str) -> None:
        """Refuse a log whose times go backwards twice in a row. Once could be midnight."""
        found, times = _CLOCK.search(cell[:100]), self.now.times
        time = [int(part) for part in found.groups() if part] if found else None
        if time and not (times and times[-1] == time):
            times.append(time)
            if len(times) == 3 and times[0] > times[1] > times[2]:
                raise BaccaratError(
                    "the times run backwards; sort the log with its first coup first, "
                    f"or add {column_flag('time', '')}"
                )
