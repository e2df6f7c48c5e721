"""Which table and shoe each row belongs to, by its ids, hand numbers and markers."""

import re
from dataclasses import dataclass, field
from itertools import pairwise

from ...errors import BaccaratError, note, quoted
from ...game.mentions import Mentions
from .cells import marks_new_shoe, moment_in, name_in, whole_number

MAX_TABLES = 10_000
_REMEMBERED = 100
"""The shoes at each table whose ids are known if they come back."""

_SHOE_ID = re.compile(r"(shoe\W*)?\S*\d\S*")
_IDS_OR_NUMBERS = 'correct the log, or say `columns={"shoe": ""}` or `columns={"hand": ""}`'


@dataclass
class Place:
    """How far one table has come."""

    table: str
    name: str = ""
    """The shoe's id in the log."""
    shoes: int = 1
    """Under this id."""
    last: list[str] = field(default_factory=list)
    """The cells of the last coup."""
    hand: int | None = None
    expected: int | None = None
    """The next hand number, if the last was a typing error."""
    marked: str | None = None
    """The id that a marker gave to the shoe to come, or "" if it only ended the last."""
    earlier: dict[str, None] = field(default_factory=dict)

    @property
    def shoe(self) -> str:
        return self.name if self.shoes == 1 else f"{self.name} {self.shoes}".strip()

    def start_shoe(self, name: str) -> None:
        self.shoes = self.shoes + 1 if name == self.name else 1
        self.name, self.hand = name, None


class Places:
    """Follows the rows of a log. `now` is the place of the last row entered."""

    def __init__(self, roles: dict[str, int], sample: list[list[str]]) -> None:
        self._shoe_at, self._table_at, self.hand_at = map(roles.get, ("shoe", "table", "hand"))
        self.now = Place("")
        self.tables = {"": self.now}
        self._returns, self._jumps = Mentions(), Mentions()
        steps = self._steps(sample)
        self._restarts = any(hand <= 1 < before for before, hand in steps)
        """Whether the hand numbers are known to start again with each shoe."""
        if self.hand_at is not None:
            others = [cell for cells in sample if (cell := cells[self.hand_at])]
            if not _is_counting(steps, sum(whole_number(cell) is None for cell in others)):
                self.hand_at = None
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

    def at(self, table: str) -> Place:
        if table not in self.tables:
            if len(self.tables) > MAX_TABLES:
                raise BaccaratError(f"the log has too many tables; the limit is {MAX_TABLES:,}")
            self.tables[table] = Place(table)
        return self.tables[table]

    def mark(self, cells: list[str]) -> Place | None:
        """Take in a row with no coup. If it ends a shoe, give the place at which it does."""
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
            return None
        return place

    def enter(self, number: int, cells: list[str]) -> None:
        """Take in a row of a coup. Often only the first row of a shoe or table names it."""
        place = self.now = self.at(_name(cells, self._table_at) or self.now.table)
        stated = _name(cells, self._shoe_at)
        name = stated or place.marked or place.name
        hand = None if self.hand_at is None else whole_number(cells[self.hand_at])
        if name != place.name:
            self._check_change(number, place, name, hand)
            place.start_shoe(name)
        elif place.marked == "" or self._starts_again(number, place, hand):
            if stated:
                raise BaccaratError(
                    f"row {number}: a new shoe seems to start, but its id is still {quoted(name)}; "
                    + _IDS_OR_NUMBERS
                )
            place.start_shoe(name)
        if hand is not None:
            place.expected = None if place.hand is None else place.hand + 2
            place.hand = hand
        place.last, place.marked = cells, None

    def _check_change(self, number: int, place: Place, name: str, hand: int | None) -> None:
        if hand is not None and place.hand is not None:
            self._restarts |= hand <= 1 < place.hand
            if self._restarts and hand == place.hand + 1 > 1:
                raise BaccaratError(
                    f"row {number}: the shoe changes to {quoted(name)}, but the hand numbers go "
                    f"on; {_IDS_OR_NUMBERS}"
                )
        if place.last and not place.name:
            note(f"row {number} is the first to name its shoe, and is taken to start one")
        if name in place.earlier:
            self._returns.add(number)
        place.earlier[name] = None
        if len(place.earlier) > _REMEMBERED:
            del place.earlier[next(iter(place.earlier))]

    def _starts_again(self, number: int, place: Place, hand: int | None) -> bool:
        if hand is None or place.hand is None or hand in (place.hand + 1, place.expected):
            return False
        if hand <= 1 and hand < place.hand:
            return True
        if self._shoe_at is None and (hand < place.hand or hand == place.hand <= 1):
            raise BaccaratError(
                f"row {number}: hand {hand} follows hand {place.hand}, so a new shoe may or may "
                'not start; correct the log, add a shoe column, or say `columns={"hand": ""}`'
            )
        self._jumps.add(number)
        return False

    def note_doubts(self) -> None:
        if self._returns:
            note(
                f"a shoe's id comes back, and starts a new shoe ({self._returns.as_rows()}); "
                'if the log has several tables, name their column with `columns={"table": "NAME"}`'
            )
        if self._jumps:
            note(
                f"the hand numbers jump ({self._jumps.as_rows()}); the rows are taken in order, "
                "and the cards of any missing coup stay unseen"
            )


def _is_counting(steps: list[tuple[int, int]], not_numbers: int) -> bool:
    """A column of ids that do not count says nothing of the order."""
    up = sum(hand == before + 1 or hand <= 1 < before for before, hand in steps)
    down = sum(hand == before - 1 and not hand <= 1 < before for before, hand in steps)
    others = len(steps) - up - down + not_numbers
    only_falls = all(hand < before for before, hand in steps) and len(steps) >= (2 if down else 6)
    if only_falls or down > up + others // 2:
        raise BaccaratError(
            "the hand numbers run backwards; sort the log with its first coup first, "
            'or if they are not hand numbers say `columns={"hand": ""}`'
        )
    return up > 0 or not (steps or not_numbers)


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
