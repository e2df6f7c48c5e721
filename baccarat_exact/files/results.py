"""This module reads the winners of a log's coups, grouped by shoe. The log need not list cards."""

import re
from collections.abc import Iterable, Iterator, Set
from dataclasses import replace
from itertools import chain, filterfalse, groupby, pairwise

from ..arguments import Source
from ..errors import BaccaratError, note, quoted
from ..game.checks import CheckedCoup, check_coups
from ..game.faults import Faults
from ..game.logged import UNKNOWN, LoggedCoup, ShoeResults
from ..game.shoe import Shoe
from .cells import Row, row_text
from .header import Headings, column_flag
from .logs import LogOptions, read_coups
from .logs.headings import CARD_ROLES, LOG, TOTALS, is_card_header, with_full_roles
from .logs.lines import first_lines, is_data_line
from .logs.words import (
    RESULTS_LABEL,
    begins_with_result,
    is_comment_or_total,
    names_shoes,
    split_results,
    starts_shoe,
    winner_named,
)
from .table import InputTable, Reading, open_table

_ONE_TO_A_ROW = ["shoe", "hand", "winner"]
"""Results in lines or columns are rewritten as a table with this header."""

_LAYOUT_ADVICE = (
    'say what holds one shoe with `shoe_per="line"`, `shoe_per="column"` or `shoe_per="file"`, '
    f"or if all the results are in one column, name it like {column_flag('winner', 2)}"
)
_SCOREBOARD_ROWS = 6


def _heads_lines(cells: list[str], roles: Set[str]) -> bool:
    """Return whether a row is a header with a shoe or hand column, like "shoe,1,2,3"."""
    text = row_text(cells)
    has_ids = len(cells) > 1 and bool(roles & {"shoe", "hand"})
    return names_shoes(cells) or (has_ids and not (starts_shoe(text) or begins_with_result(text)))


def _is_header(cells: list[str], roles: Set[str]) -> bool:
    has_results = "winner" in roles or roles >= set(TOTALS)
    is_title = re.search(r"[:\d]", row_text(cells))  # as in "Shoe:,17"
    lacks_winner = _heads_lines(cells, roles) and not is_title
    return bool(has_results or is_card_header(cells, roles) or names_shoes(cells) or lacks_winner)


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
        raise BaccaratError("`shoe_per` does not apply where `columns` are named; keep one")
    kind = replace(LOG, is_header=_heads_lines if shoe_per else _is_header, is_live=False)
    with open_table(source, kind, **with_full_roles(reading)) as table:
        table.stated.check(shoe, (), options.rules, name="the file")
        faults = Faults("coup", skip_faults, ", but for any winner that is still known")
        checked = check_coups(_coups(table, options, shoe_per), shoe, options.rules, faults, tens)
        yield from _with_gaps_noted(_by_shoe(filter(None, checked)))


def _coups(
    table: InputTable, options: LogOptions, shoe_per: str | None
) -> Iterator[LoggedCoup | None]:
    """Return an iterator over the coups in a file of results.

    The file may be an ordinary hand log, lines of results like `BPPT`, or one column per shoe.
    """
    rows: Iterator[Row] = table.rows(keep=lambda cells: True)
    first = [] if table.header else list(filter(None, first_lines(table, rows)))
    rows = chain(first, rows)
    has_winners = table.columns.keys() & {"winner", *TOTALS, *CARD_ROLES}
    if shoe_per == "column" or (names_shoes(table.header) and not shoe_per):
        results = _by_column(table, rows)
    elif shoe_per:
        results = _by_line(table, rows, shoe_per)
    elif table.header and not has_winners:
        raise BaccaratError(f"no column is headed 'winner'; {_LAYOUT_ADVICE}")
    elif not table.columns and _are_results(first):
        results = _by_line(table, rows, _shoe_per(first))
    else:
        table.note_unused()
        return read_coups(table, options, rows)
    rewritten = chain([(0, _ONE_TO_A_ROW)], results)
    kind = replace(LOG, is_header=_is_header)
    return read_coups(InputTable(table.name, rewritten, Headings(kind, table.chosen)), options)


def _split(cells: list[str]) -> tuple[str, str, list[str]]:
    """Split a line like `Shoe 3: B P` or `12. Tie` into (shoe name, leading number, results).

    The name and the number are "" if absent.
    """
    filled = [at for at, cell in enumerate(cells) if cell]
    text = " ".join(cell or "-" for cell in cells[filled[0] : filled[-1] + 1])
    if label := RESULTS_LABEL.match(text):
        return label[1] or "", label[2] or "", split_results(text[label.end() :])
    return "", "", split_results(text)


def _are_results(first: list[Row]) -> bool:
    """Return whether the first rows of a headerless file hold results like B P T, not cards."""
    lines = [_split(row[1])[2] for row in first if is_data_line(row)]
    winners = {winner_named(word) for line in lines for word in line}
    return bool(winners & {"banker", "player"}) or None not in winners


def _shoe_per(first: list[Row]) -> str:
    """Detect from its first rows how a file of results is divided into shoes.

    Return "line" if each line is a shoe, or "markers" if a new shoe starts only at a label like
    "Shoe 2". An ambiguous layout is refused.
    """
    has_markers = any(starts_shoe(row_text(cells)) or _split(cells)[0] for _, cells in first)
    rows = [row[1] for row in first if is_data_line(row)]
    lines = [_split(cells)[2] for cells in rows]
    if any(word.isdecimal() for line in lines for word in line):
        raise BaccaratError(f"numbers stand among the results; {_LAYOUT_ADVICE}")
    in_cells = [is_data_line(row) and not _split(row[1])[0] and any(row[1][1:]) for row in first]
    if has_markers and any(map(all, pairwise(in_cells))) and max(map(len, lines)) > 1:
        raise BaccaratError("a grid of results could run across or down; give each shoe one line")
    if has_markers or len(lines) == 1 or all(len(line) == 1 for line in lines):
        return "markers"
    # Lines of one side's wins may be runs, and a table of results may run down its columns.
    have_both_sides = all({"banker", "player"} <= set(map(winner_named, x)) for x in lines)
    could_run_down = len(lines) == _SCOREBOARD_ROWS or min(map(len, lines)) <= len(lines)
    if have_both_sides and not (could_run_down and any(any(cells[1:]) for cells in rows)):
        return "line"
    raise BaccaratError(f"it is not clear where a shoe ends; {_LAYOUT_ADVICE}")


def _by_line(table: InputTable, rows: Iterable[Row], shoe_per: str) -> Iterator[Row]:
    """Convert lines of results like `BPPT` to one row per result.

    A "new shoe" row is inserted at the start of each shoe.
    """
    for number, cells in rows:
        text = row_text(cells)
        if starts_shoe(text):
            name = text.strip("#-= :") if any(map(str.isdecimal, text)) else ""
            yield from [] if shoe_per == "file" else [(number, [name, "", "new shoe"])]
            continue
        if is_comment_or_total(cells):
            table.leave_out((number, cells))
            continue
        name, hand, results = _split(cells)
        if len(results) > 1 and (filler := next(filterfalse(str.isalnum, results), None)):
            raise BaccaratError(
                f"row {number}: {quoted(filler)} or an empty cell could be a missing result, or "
                "only a gap between two; delete it, or give each result a line of its own"
            )
        if shoe_per == "line":
            yield number, [name or hand, "", "new shoe"]
        is_numbered = len(results) == 1
        ids = [name, hand if is_numbered else ""] if shoe_per == "markers" else ["", ""]
        yield from ((number, [*ids, result]) for result in results)


def _by_column(table: InputTable, rows: Iterable[Row]) -> Iterator[Row]:
    """Convert a table with one column per shoe to one row per result.

    A "new shoe" row is inserted at the start of each shoe.
    """
    data = []
    for row in rows:
        if is_comment_or_total(row[1]):
            table.leave_out(row)
        else:
            data.append(row)
    shoes = {at: heading for at, heading in enumerate(table.header) if starts_shoe(heading)}
    if data and not shoes:
        is_numbered = RESULTS_LABEL.match(row_text(data[-1][1]))
        width = max(len(cells) for _, cells in data)
        shoes = dict.fromkeys(range(1 if is_numbered else 0, width), "")
    table.note_unused(shoes)
    for at, name in shoes.items():
        yield 0, [name, "", "new shoe"]
        for number, cells in data:
            yield number, ["", "", "".join(cells[at : at + 1]) or "-"]


def _by_shoe(coups: Iterable[CheckedCoup]) -> Iterator[ShoeResults]:
    """Yield the winners of each shoe. Coups from several gaming tables may be interleaved."""
    shoes: dict[str, tuple[str, list[str]]] = {}
    for coup, _, number, _, score in coups:
        if coup.is_next:
            continue
        if number == 1:
            if coup.table in shoes:
                yield ShoeResults(*shoes.pop(coup.table))
            shoes[coup.table] = ": ".join(filter(None, (coup.table, coup.shoe))), []
        winner = score.winner if score else coup.winner or UNKNOWN
        shoes[coup.table][1].extend([UNKNOWN, winner] if coup.follows_gap else [winner])
    yield from (ShoeResults(*each) for each in shoes.values())


def _with_gaps_noted(shoes: Iterable[ShoeResults]) -> Iterator[ShoeResults]:
    """Yield the shoes with each run of "unknown" winners collapsed to a single "unknown".

    Runs at the start or end of a shoe are dropped. A note tells the user how many gaps remain.
    """
    gaps, has_results = 0, False
    for name, winners in shoes:
        stretches = groupby(winners, key=lambda winner: winner != UNKNOWN)
        kept = [x for is_known, known in stretches if is_known for x in (UNKNOWN, *known)][1:]
        gaps += kept.count(UNKNOWN)
        if kept:
            has_results = True
            yield ShoeResults(name, kept)
    if not has_results:
        raise BaccaratError("no results were found; write them in order, like B P P T")
    if gaps:
        places = "1 place" if gaps == 1 else f"{gaps:,} places"
        note(f"a coup is missing or has no result in {places}, and any run ends there")
