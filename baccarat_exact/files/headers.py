"""The one search for a table's header, by the roles that a reader wants its columns to have."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from ..errors import BaccaratError, quoted
from .rows import Row, is_comment, word

Spelling = str | Callable[[str], object]
"""A pattern for a heading without its letter case, spaces and punctuation, or a test of it."""

Matches = dict[str, list[int]]
"""The columns that are headed like each role. A role that has none is left out."""


class Roles(NamedTuple):
    spellings: Mapping[str, tuple[Spelling, ...]]
    """For each role, best first: a later one counts only where no column has an earlier."""
    layouts: Iterable[Sequence[str]]
    """A header has all the roles of one of these."""
    single: Sequence[str] = ()
    """The roles for which two columns are refused."""

    def columns_for(self, role: str, cells: list[str]) -> list[int]:
        ranks = [_rank(self.spellings[role], cell) for cell in cells]
        best = min(filter(None, ranks), default=None)
        return [at for at, rank in enumerate(ranks) if rank and rank == best]


class Header(NamedTuple):
    number: int
    cells: list[str]
    roles: dict[str, int]
    """The first column of each role."""


def find_header(
    rows: list[Row],
    roles: Roles,
    chosen: Mapping[str, str] | None = None,
    accept: Callable[[int, Matches], Matches | None] = lambda _, matches: matches,
) -> Header | None:
    """The first row that has the roles of a layout, and that the reader accepts.

    `chosen` has the heading that the user named for a role, or "" if no column has it. `accept`
    is given a row's index and its matches, and gives those to keep, or nothing to search on.
    """
    for index, (number, cells) in enumerate(rows):
        if is_comment(cells[0]) and not any(cells[1:]):
            continue  # Some programs put a # before their header, but that has several cells.
        matches = _matches(cells, roles, chosen or {})
        if matches is not None and (kept := accept(index, matches)):
            _refuse_rivals(number, cells, {role: kept.get(role, []) for role in roles.single})
            return Header(number, cells, {role: found[0] for role, found in kept.items() if found})
    return None


def column_named(name: str, cells: list[str]) -> int | None:
    """The column that a user means. A path may be longer than its heading, or lack `.cards`."""
    words = [word(cell) or cell for cell in cells]
    whole = word(name) or name
    spellings = (whole, whole + "cards", *_tails(name)[1:])
    return next((words.index(each) for each in spellings if each in words), None)


def _matches(cells: list[str], roles: Roles, chosen: Mapping[str, str]) -> Matches | None:
    named = {role: column_named(name, cells) for role, name in chosen.items() if name}
    if None in named.values():
        return None
    free = ["" if at in named.values() else cell for at, cell in enumerate(cells)]

    def columns(role: str) -> list[int]:
        if role not in chosen:
            return roles.columns_for(role, free)
        return [] if (at := named.get(role)) is None else [at]

    if not any(all(map(columns, layout)) for layout in roles.layouts):
        return None
    return {role: found for role in roles.spellings if (found := columns(role))}


@lru_cache(maxsize=1 << 12)
def _rank(spellings: tuple[Spelling, ...], heading: str) -> tuple[int, int] | None:
    """The less, the better. A dotted path may also match by its end."""
    tails = _tails(heading)
    for place, spelling in enumerate(spellings):
        for depth, tail in enumerate(tails):
            if re.fullmatch(spelling, tail) if isinstance(spelling, str) else spelling(heading):
                return place, depth
    return None


@lru_cache(maxsize=1 << 10)
def _tails(path: str) -> tuple[str, ...]:
    parts = path.split(".")[-8:]
    return tuple(word("".join(parts[start:])) for start in range(len(parts)))


def _refuse_rivals(number: int, cells: list[str], matches: Matches) -> None:
    rivals = {role: [cells[at] for at in found] for role, found in matches.items() if found[1:]}
    if rivals:
        doubts = ", and ".join(
            f"{quoted(one)} and {quoted(other)} could both be the {role} column"
            for role, (one, other, *_) in rivals.items()
        )
        choice = ", ".join(f'"{role}": "NAME"' for role in rivals)
        raise BaccaratError(f"row {number}: {doubts}; choose with `columns={{{choice}}}`")
