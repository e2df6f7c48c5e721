"""This module reads who won each coup of a log, shoe by shoe, whether or not it has cards."""

import re
from collections.abc import Iterable, Iterator, Set
from dataclasses import replace
from itertools import chain, groupby
from typing import NamedTuple

from ..arguments import Source
from ..errors import BaccaratError, note, quoted
from ..game.checks import CheckedCoup, check_coups
from ..game.logged import UNKNOWN, ShoeResults
from ..game.mentions import Faults
from ..game.shoe import Shoe
from .cells import Row, row_text
from .header import column_flag
from .logs import LogOptions, read_coups, refuse_tallies
from .logs.headings import CARD_ROLES, LOG, TOTALS, columns_in_use, is_card_header, with_full_roles
from .logs.sequence import NAME_THE_CARDS, below_titles, first_rows, is_aside
from .logs.words import (
    FILLERS,
    LABEL,
    names_a_side,
    result_words,
    results_in,
    starts_shoe,
    whole_number,
)
from .table import InputTable, Reading, open_table

SHORT_SHOE = 30
"""Few real shoes have fewer coups than this."""

_SHOE_PER = '`shoe_per="line"`, `shoe_per="column"` or `shoe_per="file"`'
_NAME_THE_COLUMN = (
    f"name the column of results by heading or by number, as in {column_flag('winner', 2)}"
)


def _names_shoes(cells: list[str], roles: Set[str] = frozenset()) -> bool:
    """Return whether a row heads a column for each shoe, as "Shoe 1,Shoe 2" does."""
    shoes = set(filter(starts_shoe, cells))
    return len(shoes) > 1 and not any(map(results_in, cells))


def _is_header(cells: list[str], roles: Set[str]) -> bool:
    has_results = "winner" in roles or roles >= set(TOTALS)
    return has_results or is_card_header(cells, roles) or _names_shoes(cells)


def read_shoe_results(
    source: Source,
    shoe: Shoe,
    options: LogOptions,
    reading: Reading,
    *,
    shoe_per: str | None,
    skip_faults: bool,
    tens: str | None,
) -> Iterator[ShoeResults]:
    """Yield the winners of each shoe. The arguments are those of `read_results`."""
    if shoe_per and any((reading.get("columns") or {}).values()):
        raise BaccaratError("`shoe_per` does not apply where `columns` names a column; keep one")
    kind = replace(LOG, is_header=_names_shoes if shoe_per else _is_header, is_live=False)
    with open_table(source, kind, **with_full_roles(reading)) as table:
        table.stated.check(shoe, (), options.rules)
        rows: Iterator[Row] = table.rows(keep=lambda cells: True)
        columns = columns_in_use(table)
        if not columns.keys() & {"winner", *TOTALS, *CARD_ROLES}:
            first = _first_lines(table, rows, shoe_per)
            rows = chain(first, rows)
            if table.header or shoe_per or not _is_sequence(first):
                options.refuse("a log without cards", "burn", "order", "no_card")
                reader = _BareResults(table, Faults("row", skip_faults))
                layout = shoe_per or ("column" if table.header else _layout_of(first))
                yield from _with_gaps_noted(reader.shoes(rows, layout))
                return
        elif not columns.keys() & CARD_ROLES:
            options.refuse("a log without cards", "burn", "order", "no_card")
            refuse_tallies(table, "give each coup a row")
        table.note_unused()
        faults = Faults("coup", skip_faults, ", but for any winner that is still known")
        coups = check_coups(read_coups(table, options, rows), shoe, options.rules, faults, tens)
        yield from _with_gaps_noted(_by_shoe(filter(None, coups), "hand" in columns))


def _first_lines(table: InputTable, rows: Iterator[Row], shoe_per: str | None) -> list[Row]:
    """Return the first rows below any titles, in a file that has no column of results."""
    if any(table.chosen.values()):
        raise BaccaratError(f"no column holds the results; {_NAME_THE_COLUMN}")
    first = first_rows(rows)
    if not table.header:
        advice = f"{_NAME_THE_COLUMN}, or {NAME_THE_CARDS}, or add {_SHOE_PER}"
        first = below_titles(table, first, "" if shoe_per else advice)
    return list(filter(None, first))


def _is_sequence(first: list[Row]) -> bool:
    """Return whether a file with no header holds cards. A T could be a ten or a tie."""
    rows = [row for row in first if not is_aside(row[1])]
    has_sides = any(names_a_side(row_text(cells)) for _, cells in rows)
    return not has_sides and not all(_parse_line(*row).is_valid for row in rows)


def _by_shoe(coups: Iterable[CheckedCoup], has_numbers: bool) -> Iterator[ShoeResults]:
    """Collect the winners of each shoe. The rows of several tables may be mixed."""
    shoes: dict[str, tuple[str, list[str]]] = {}
    count = gaps = 0
    for coup, _, number, _, score in coups:
        gaps += coup.gaps
        if coup.is_next:
            continue
        if number == 1:
            if coup.table in shoes:
                yield ShoeResults(*shoes.pop(coup.table))
            shoes[coup.table] = ": ".join(filter(None, (coup.table, coup.shoe))), []
        winner = score.winner if score else coup.winner or UNKNOWN
        shoes[coup.table][1].extend([UNKNOWN, winner] if coup.gaps else [winner])
        count += 1
    if gaps > max(2, count / 2):
        fix = f"if the hand numbers are ids that do not count, add {column_flag('hand', '')}"
        raise BaccaratError(
            f"coups seem to be missing in {gaps:,} places, which leaves no runs to count; "
            + (fix if has_numbers else _NAME_THE_COLUMN)
        )
    yield from (ShoeResults(*each) for each in shoes.values())


def _with_gaps_noted(shoes: Iterable[ShoeResults]) -> Iterator[ShoeResults]:
    """Keep one "unknown" wherever coups are missing between two others, and count them."""
    gaps = 0
    for name, winners in shoes:
        stretches = groupby(winners, key=lambda winner: winner != UNKNOWN)
        kept = [x for is_known, known in stretches if is_known for x in (UNKNOWN, *known)][1:]
        gaps += kept.count(UNKNOWN)
        if kept:
            yield ShoeResults(name, kept)
    if gaps:
        places = "1 place" if gaps == 1 else f"{gaps:,} places"
        note(f"a coup is missing or has no result in {places}, and any run ends there")


class _Line(NamedTuple):
    """This is one row of a file of results that has no header."""

    number: int
    label: str
    """This is what stands before the results, such as "Shoe 3" or "12"."""
    texts: list[str]
    """These are the row's cells, with the label taken out."""

    @property
    def names_shoe(self) -> bool:
        return self.label.lower().startswith("shoe")

    @property
    def is_valid(self) -> bool:
        return None not in map(results_in, self.texts) and bool(self.winners)

    @property
    def winners(self) -> list[str]:
        return [winner for text in self.texts for winner in results_in(text) or ()]


def _parse_line(number: int, cells: list[str]) -> _Line:
    at = next(at for at, cell in enumerate(cells) if cell)
    label = found[0] if (found := LABEL.match(cells[at])) else ""
    if label and any(cells[at + 1 :]) and not results_in(cells[at][len(label) :]):
        label = cells[at]  # such as a date
    texts = [*cells[:at], cells[at][len(label) :].strip(), *cells[at + 1 :]]
    return _Line(number, label.strip(" .):-\uff1a"), texts)


def _layout_of(first: list[Row]) -> str:
    """Return "line" if each line of results is a shoe, or else "markers"."""
    lines = [_parse_line(*row) for row in first if not is_aside(row[1])]
    if not lines:
        raise BaccaratError(f"no results were found; write B, P and T, or {_NAME_THE_COLUMN}")
    if not (valid := [line for line in lines if line.is_valid]):
        raise BaccaratError(f"row {lines[0].number}: {_problem(lines[0])}, or {_NAME_THE_COLUMN}")
    sizes = [len(line.winners) for line in valid]
    has_markers = any(starts_shoe(row_text(cells)) for _, cells in first)
    if max(sizes) == 1 or has_markers or all(line.names_shoe for line in valid):
        return "markers"
    # Many short lines may be a column for each shoe, and a scoreboard has a run to each line.
    are_short = max(sizes) < min(len(sizes), SHORT_SHOE) or 2 * sizes.count(1) > len(sizes)
    are_runs = len(valid) > 2 and all(len({*line.winners} - {"tie"}) < 2 for line in valid)
    if are_short or are_runs:
        raise BaccaratError(f"it is not clear where a shoe ends; add {_SHOE_PER}")
    return "line"


class _BareResults:
    """This reads results that are not in a column of their own."""

    def __init__(self, table: InputTable, faults: Faults) -> None:
        self._table, self._faults = table, faults

    def shoes(self, rows: Iterable[Row], layout: str) -> Iterator[ShoeResults]:
        """Yield a shoe for each "column", for each "line", for the "file" or between "markers"."""
        lines = self._lines(rows)
        if layout == "column":
            yield from self._by_column(lines)
        elif layout == "line":
            yield from (ShoeResults(x.label, self._winners(x)) for x in lines if x.texts)
        elif layout == "file":
            yield ShoeResults("", [winner for x in lines if x.texts for winner in self._winners(x)])
        else:
            yield from self._between_markers(lines)
        self._faults.finish()

    def _lines(self, rows: Iterable[Row]) -> Iterator[_Line]:
        """Yield the rows of results. A row that marks a new shoe has only a label."""
        for number, cells in rows:
            text = row_text(cells)
            if starts_shoe(text):
                yield _Line(number, text.strip("#-= :") if re.search(r"\d", text) else "", [])
            elif is_aside(cells) and not (self._table.header and any(map(results_in, cells))):
                self._table.leave_out((number, cells))
            else:
                yield _parse_line(number, cells)

    def _winners(self, line: _Line) -> list[str]:
        text = row_text(line.texts)
        filled = [at for at, cell in enumerate(line.texts) if cell]
        if text and text.lower() in FILLERS:
            self._table.leave_out((line.number, [line.label, text]))
        elif not line.is_valid:
            self._faults.add(f"row {line.number}", _problem(line))
        elif not all(results_in(cell) for cell in line.texts[filled[0] : filled[-1] + 1]):
            self._faults.add(f"row {line.number}", "a result is missing; fill in its cell")
        else:
            return line.winners
        return [UNKNOWN]

    def _between_markers(self, lines: Iterable[_Line]) -> Iterator[ShoeResults]:
        """Start a shoe at each marker or new label of a shoe, and where numbers start again."""
        name, winners, last = "", list[str](), None
        for line in lines:
            number = whole_number(line.label)
            step = 1 if number is None or last is None else number - last
            if not line.texts or (line.names_shoe and line.label != name):
                yield ShoeResults(name, winners)
                name, winners = line.label, []
            elif step < 0 and number in (0, 1):
                yield ShoeResults(name, winners)
                name, winners = "", []
            elif step <= 0 or (line.label and number is None and not line.names_shoe):
                raise BaccaratError(
                    f"row {line.number}: {quoted(line.label)} does not number the coups in order; "
                    "add a header that says what each column holds, such as shoe,hand,result"
                )
            elif step > 1 and len(line.winners) == 1:
                winners.append(UNKNOWN)
            winners += self._winners(line) if line.texts else []
            last = number
        yield ShoeResults(name, winners)

    def _by_column(self, lines: Iterable[_Line]) -> Iterator[ShoeResults]:
        header, shoes = self._table.header, dict[int, list[str]]()
        named = [at for at, heading in enumerate(header) if starts_shoe(heading)]
        self._table.note_unused(named)
        for depth, line in enumerate(lines):
            place = f"row {line.number}"
            if not line.texts:
                raise BaccaratError(f"{place} starts a shoe, but each column is one; delete it")
            for at, text in enumerate(line.texts):
                if text and (at in named or at >= len(header)):
                    winners, found = shoes.setdefault(at, []), results_in(text) or ()
                    if len(found) != 1 or len(winners) < depth:
                        problem = "each cell must hold one result, with none missing above it"
                        self._faults.add(f"{place}, column {at + 1}", f"{problem}; correct it")
                    winners += [UNKNOWN] * (depth - len(winners))
                    winners.append(found[0] if len(found) == 1 else UNKNOWN)
        for at, winners in sorted(shoes.items()):
            yield ShoeResults(header[at] if at in named else "", winners)


def _problem(line: _Line) -> str:
    words = (word for text in line.texts for word in result_words(text))
    unknown = next((word for word in words if not results_in(word)), line.label)
    return f"unknown result {quoted(unknown)}; write banker, player or tie, or B, P or T"
