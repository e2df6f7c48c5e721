"""Which table and shoe each row belongs to, by its ids, hand numbers and markers."""

import re
from collections import Counter
from dataclasses import dataclass, field
from itertools import pairwise

from ...errors import BaccaratError, note, quoted
from ...game.mentions import Mentions
from ..tables import word
from .cells import moment_in, name_in, whole_number

MAX_TABLES = 10_000
_REMEMBERED = 100
"""The shoes at each table whose ids are known if they come back."""

_NEW_SHOE = re.compile(
    r"((new|next|start|end)(of)?shoe|shoe(start|begin|end|change)(s|d|ed)?|(re)?shuffled?)\d*"
    r"|shoe(no|number)?\d+|洗牌"
)
_SHOE_ID = re.compile(r"(shoe\W*)?\S*\d\S*")


def marks_new_shoe(cell: str) -> bool:
    return bool(_NEW_SHOE.fullmatch(word(cell)))


@dataclass
class _Table:
    name: str = ""
    """The shoe's id in the log."""
    shoes: int = 1
    coups: int = 0
    """In this shoe."""
    hand: int | None = None
    expected: int | None = None
    """The next hand number, if the last was a typing error."""
    marked: str | None = None
    """The id that a marker gave to the shoe to come, or "" if it only ended the last."""
    earlier: dict[str, None] = field(default_factory=dict)


class Places:
    """Follows the rows of a log. `table` and `shoe` are those of the last row entered."""

    def __init__(self, roles: dict[str, int], sample: list[list[str]]) -> None:
        self._shoe_at, self._table_at, self._hand_at = map(roles.get, ("shoe", "table", "hand"))
        self.table = self.shoe = ""
        self._tables: dict[str, _Table] = {}
        self._returns, self._gaps = Mentions(), Mentions()
        self._restarts = False
        """Whether the hand numbers are known to start again with each shoe."""
        if self._hand_at is not None and not self._is_counting(sample, self._hand_at):
            self._hand_at = None
        if "time" in roles:
            _refuse_newest_first([cells[roles["time"]] for cells in sample])

    @property
    def can_part(self) -> bool:
        """Whether some column says where a shoe starts."""
        return self._shoe_at is not None or self._hand_at is not None

    @property
    def counts_hands(self) -> bool:
        return self._hand_at is not None

    def _is_counting(self, rows: list[list[str]], at: int) -> bool:
        """A column of ids that do not count says nothing of the order."""
        steps, last, table = Counter[str](), dict[str, int](), ""
        falls: list[bool] = []
        for cells in rows:
            table = _name(cells, self._table_at) or table
            if (hand := whole_number(cells[at])) is None:
                if cells[at]:
                    steps["other"] += 1
                continue
            if (before := last.get(table)) is not None:
                self._restarts |= hand <= 1 < before
                is_up = hand == before + 1 or hand <= 1 < before
                steps["up" if is_up else "down" if hand == before - 1 else "other"] += 1
                falls.append(hand < before)
            last[table] = hand
        only_falls = all(falls) and len(falls) >= (2 if steps["down"] else 6)
        if only_falls or steps["down"] > steps["up"] + steps["other"] // 2:
            raise BaccaratError(
                "the hand numbers run backwards; sort the log with its first coup first, "
                'or if they are not hand numbers say `columns={"hand": ""}`'
            )
        return steps["up"] > 0 or not steps

    def _at(self, name: str) -> _Table:
        if name not in self._tables:
            if len(self._tables) == MAX_TABLES:
                raise BaccaratError(f"the log has too many tables; the limit is {MAX_TABLES:,}")
            self._tables[name] = _Table()
        return self._tables[name]

    def mark(self, cells: list[str]) -> str | None:
        """Take in a row with no coup. If it ends a shoe, give the table at which it does."""
        name, table = _name(cells, self._shoe_at), _name(cells, self._table_at)
        is_id = bool(_SHOE_ID.fullmatch(name))
        others = [cell for at, cell in enumerate(cells) if at != self._shoe_at or not is_id]
        ends_shoe = any(map(marks_new_shoe, others))
        if table not in self._tables and (not table or marks_new_shoe(table) or not is_id):
            table = self.table
        state = self._at(table)
        if is_id and name != state.name:
            state.marked = name
        elif ends_shoe and state.coups:
            state.marked = state.marked or ""
        else:
            return None
        return table

    def shoe_to_come(self, table: str) -> str:
        state = self._at(table)
        return self._key(state) if state.marked is None else f"after {self._key(state)}"

    def is_marked(self, table: str) -> bool:
        return self._at(table).marked is not None

    def enter(self, number: int, cells: list[str]) -> None:
        """Take in a row of a coup. Often only the first row of a shoe or table names it."""
        self.table = _name(cells, self._table_at) or self.table
        state = self._at(self.table)
        stated = _name(cells, self._shoe_at)
        name = stated or state.marked or state.name
        hand = None if self._hand_at is None else whole_number(cells[self._hand_at])
        if name != state.name:
            self._change_shoe(number, state, name, hand)
        elif state.marked == "" or self._starts_again(number, state, hand):
            if stated:
                raise BaccaratError(
                    f"row {number}: a new shoe seems to start, but its id is still {quoted(name)}; "
                    'correct the log, or say `columns={"shoe": ""}` or `columns={"hand": ""}`'
                )
            state.shoes += 1
            state.coups, state.hand, state.expected = 0, None, None
        if hand is not None:
            state.expected = None if state.hand is None else state.hand + 2
            state.hand = hand
        state.coups += 1
        state.marked = None
        self.shoe = self._key(state)

    def _key(self, state: _Table) -> str:
        return state.name if state.shoes == 1 else f"{state.name} {state.shoes}".strip()

    def _change_shoe(self, number: int, state: _Table, name: str, hand: int | None) -> None:
        if hand is not None and state.hand is not None:
            self._restarts |= hand <= 1 < state.hand
            if self._restarts and hand == state.hand + 1 > 1:
                raise BaccaratError(
                    f"row {number}: the shoe changes to {quoted(name)}, but the hand numbers go "
                    'on; correct the log, or say `columns={"shoe": ""}` or `columns={"hand": ""}`'
                )
        if state.coups and not state.name:
            note(f"row {number} is the first to name its shoe, and is taken to start one")
        if name in state.earlier:
            self._returns.add(number)
        state.earlier[name] = None
        if len(state.earlier) > _REMEMBERED:
            del state.earlier[next(iter(state.earlier))]
        state.name, state.shoes, state.coups = name, 1, 0
        state.hand = state.expected = None

    def _starts_again(self, number: int, state: _Table, hand: int | None) -> bool:
        if hand is None or state.hand is None or hand in (state.hand + 1, state.expected):
            return False
        if hand <= 1 < state.hand or hand < state.hand <= 1:
            return True
        if self._shoe_at is None and (hand < state.hand or hand == state.hand <= 1):
            raise BaccaratError(
                f"row {number}: hand {hand} follows hand {state.hand}, so a new shoe may or may "
                'not start; correct the log, add a shoe column, or say `columns={"hand": ""}`'
            )
        self._gaps.add(number)
        return False

    def note_doubts(self) -> None:
        if self._returns:
            note(
                f"a shoe's id comes back, and starts a new shoe ({self._returns.as_rows()}); "
                'if the log has several tables, name their column with `columns={"table": "NAME"}`'
            )
        if self._gaps:
            note(
                f"the hand numbers jump ({self._gaps.as_rows()}); the rows are taken in order, "
                "and the cards of any missing coup stay unseen"
            )


def _refuse_newest_first(times: list[str]) -> None:
    """A clock also falls at midnight, and where another table's rows begin."""
    steps = list(pairwise(filter(None, map(moment_in, times))))
    falls = sum(after < before for before, after in steps)
    rises = sum(after > before for before, after in steps)
    if falls > 1 + 3 * rises:
        raise BaccaratError(
            "the times run backwards; sort the log with its first coup first, "
            'or if it is in order say `columns={"time": ""}`'
        )


def _name(cells: list[str], at: int | None) -> str:
    return "" if at is None else name_in(cells[at])
