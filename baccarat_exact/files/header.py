"""This module finds a table's header row, and which column holds cards, counts and so on."""

import re
from collections.abc import Callable, Mapping, Sequence, Set
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise, zip_longest

from ..errors import BaccaratError, quoted
from ..game.cards import card_named
from .cells import MergedText, Row, holds_data, is_comment, is_error_value, row_text, simplify
from .stated import setting_named, settings_in_title

HEADER_ROWS = 200
"""The header must be among this many first rows."""
HEADER_TEXT = 50_000
"""It must also begin within this many characters."""


@dataclass(frozen=True)
class TableKind:
    """This describes how to recognise the columns of one kind of table, such as a ledger."""

    roles: Mapping[str, str | tuple[str, ...]]
    """Each role has a pattern for its simplified headings, or several in order of preference."""
    is_header: Callable[[list[str], Set[str]], object]
    """This tells a header by its cells, and by the roles that were found among them."""
    labels: Sequence[str] = ()
    """These roles may be in merged cells."""
    is_data: Callable[[list[str]], object] = holds_data
    """This tells the first row of data from a title, in a file that has no header."""
    is_live: bool = False
    """If this is true, the reader acts on what a pipe has sent whenever that pauses."""
    has_spaces: bool = True
    """This is false where spaces separate no columns, as in a list of loose cards."""
    shares_columns: bool = False
    """If this is true, the user's `columns` may name a heading that only another file has."""
    has_any_keys: bool = False
    """If this is true, the keys of JSON or a DataFrame are a header whatever they say."""


def is_title(cells: list[str]) -> bool:
    """Return whether a first row, in a file with no header, is a title such as "Table 5, Monday".

    A title gives a setting such as "Decks: 6", or else begins with a word and holds no cards.
    """
    text = row_text(cells)[:1000]
    start = re.match(r"(?i)\W*(\d|(hand|coup|round|game) ?#?\d)|\W*(?P<word>\w+)", text)
    starts_with_data = start and (not start["word"] or card_named(start["word"]))
    pairs = (pair for cell in cells for pair in pairwise(cell[:1000].split()))
    has_data = (
        is_error_value(text) or holds_data(cells) or any(all(map(card_named, x)) for x in pairs)
    )
    # "Ases 4" is more likely a misspelled card with its count than a title.
    pair = re.fullmatch(r"(?i)(?!shoe|table)\w+[ :=]+(\w{1,3})", text)
    has_data = has_data or bool(pair and holds_data([pair[1]]))
    has_word = re.search(r"[^\W\d_]{3}|[\u3040-\ud7af]", text)
    return bool(settings_in_title(text) or (has_word and not starts_with_data and not has_data))


def column_flag(role: str, name: str | int = "NAME") -> str:
    """Format the option that assigns a column to a role, for use in an error message.

    An example is `columns={"count": 2}`, which the command line prints as `--column count=2`.
    """
    value = name if isinstance(name, int) else f'"{name}"'
    return f'`columns={{"{role}": {value}}}`'


def flag_for(role: str, header: list[str], at: int) -> str:
    """Format the option that assigns the column at index `at` to a role, for an error message.

    The column is identified by its heading if that is unique and easy to type, or else by number.
    """
    heading = header[at]
    is_unique = list(map(simplify, header)).count(simplify(heading)) == 1
    if is_unique and re.fullmatch(r"[^\W\d][\w.]*", heading):
        return column_flag(role, heading)
    return column_flag(role, at + 1) + (f" for {quoted(heading)}" if heading else "")


class Headings:
    """This decides which column of a table has each role, such as "card" or "count".

    Columns are recognised by their headings, unless the user's `columns` argument assigns them.
    """

    def __init__(self, kind: TableKind, columns: Mapping[str, str | int]) -> None:
        self.kind = kind
        self._roles_of = lru_cache(maxsize=1024)(self._match)
        self.chosen = {role.strip().lower(): str(name).strip() for role, name in columns.items()}
        self.numbered = {
            role: int(name[:9]) - 1 for role, name in self.chosen.items() if name.isdecimal()
        }
        for role in self.chosen:
            if role not in kind.roles and setting_named(role) != role:
                raise BaccaratError(
                    f"`columns` has no role {quoted(role)} here; use {', '.join(kind.roles)}, "
                    "or a setting such as decks or commission"
                )
        if -1 in self.numbered.values():
            raise BaccaratError("`columns` numbers the columns from 1, so there is no column 0")

    def find(self, rows: list[Row], min_cells: int = 2) -> int | None:
        """Return the index of the header row, or None if there is no header.

        With `min_cells=1`, rows with a single filled cell are also tried, after all the wider rows.
        """
        for size in range(2, min_cells - 1, -1):
            for at, (_, cells) in enumerate(rows):
                if len({*cells} - {""}) < size or is_comment(next(filter(None, cells))):
                    continue
                if self.is_header(number_merged(cells)):
                    return at
        return None

    def has_begun(self, rows: list[Row]) -> bool:
        """Return whether these rows hold a header or data, and not only titles."""
        return any(self.is_header(cells) or self.kind.is_data(cells) for _, cells in rows)

    def is_header(self, cells: list[str]) -> bool:
        roles = set(self._by_known_heading(cells)) - {r for r, x in self.chosen.items() if not x}
        roles |= {role for role in self.chosen if self._by_chosen_heading(role, cells)}
        if self.kind.is_header(cells, roles):
            return True
        if roles and self.numbered and not self.kind.is_data(cells):
            return bool(self.kind.is_header(cells, roles | self.numbered.keys()))
        return False

    def has_role(self, heading: str) -> bool:
        is_chosen = any(self._by_chosen_heading(role, [heading]) for role in self.chosen)
        return bool(is_chosen or self._by_known_heading([heading]) or setting_named(heading))

    def columns(self, header: list[str]) -> dict[str, int]:
        """Return the column index for each role, like {"card": 0, "count": 1}.

        The header is refused if several columns fit the same role.
        """
        chosen = {}
        for role, name in list(self.chosen.items()):
            at = self.numbered.get(role)
            chosen[role] = self._by_chosen_heading(role, header) if at is None else [at]
            if name and not chosen[role] and self.kind.shares_columns:
                del chosen[role], self.chosen[role]
            elif name and (not chosen[role] or (header and chosen[role][0] >= len(header))):
                headings = ", ".join(filter(None, header))[:200] or "missing"
                raise BaccaratError(
                    f"there is no column {quoted(name)} for the {role}; the headings are {headings}"
                )
        taken = {at for places in chosen.values() for at in places}
        others = ["" if at in taken else heading for at, heading in enumerate(header)]
        candidates = self._by_known_heading(others) | chosen
        for role, places in candidates.items():
            if len(places) > 1:
                flags = " or ".join(flag_for(role, header, at) for at in places[:4])
                raise BaccaratError(f"several columns could be the {role}; add {flags}")
        return {role: places[0] for role, places in candidates.items() if places}

    def _by_chosen_heading(self, role: str, cells: list[str]) -> list[int]:
        name = "" if role in self.numbered else self.chosen[role]
        exact = [at for at, cell in enumerate(cells) if name and cell == name]
        word = simplify(name)
        return exact or [at for at, cell in enumerate(cells) if word and word in _names(cell)]

    def _by_known_heading(self, cells: list[str]) -> dict[str, list[int]]:
        """Return the columns whose headings best fit each role, like {"count": [1, 3]}."""
        found: dict[str, dict[tuple[int, int], list[int]]] = {}
        for at, cell in enumerate(cells):
            for depth, name in enumerate(_names(cell)):
                matches = self._roles_of(name)
                for role, preference in matches:
                    found.setdefault(role, {}).setdefault((depth, preference), []).append(at)
                if matches:
                    break
        return {role: places[min(places)] for role, places in found.items()}

    def _match(self, name: str) -> list[tuple[str, int]]:
        return [
            (role, preference)
            for role, patterns in self.kind.roles.items()
            for preference, pattern in enumerate(
                [patterns] if isinstance(patterns, str) else patterns
            )
            if name and re.fullmatch(pattern, name)
        ]


@lru_cache(maxsize=1024)
def _names(heading: str) -> list[str]:
    """Return the normalised names by which a heading can be matched.

    For example, "Player.Cards" gives "playercards" and "cards".
    """
    if is_error_value(heading):
        return []
    parts = re.split(r"(?<=\w)\.(?=[^\W\d])", heading[:200])
    return [simplify("".join(parts[start:])) for start in range(len(parts))]


def number_merged(cells: list[str]) -> list[str]:
    """Return a header row with the cells of each merged heading numbered.

    For example, "Player" merged across three cells becomes "Player 1", "Player 2" and "Player 3".
    """
    numbered, copies = list(cells), 1
    for at, cell in enumerate(cells):
        is_copy = at and cell and isinstance(cell, MergedText) and cell == cells[at - 1]
        copies = copies + 1 if is_copy else 1
        if is_copy:
            numbered[at - copies + 1], numbered[at] = f"{cell} 1", f"{cell} {copies}"
    return numbered


def join_headings(upper: list[str], lower: list[str]) -> list[str] | None:
    """Join a two-row header, so that "Player" over "Total" is "Player Total".

    Return None if the lower row is data.
    """
    joined = []
    for above, numbered, below in zip_longest(upper, number_merged(upper), lower, fillvalue=""):
        if holds_data([below]) and numbered != f"{above} {below}":
            return None
        joined.append(above if below == above else f"{above} {below}".strip())
    return joined
