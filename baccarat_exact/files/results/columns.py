"""Results in a column under a header, beside any shoe ids, hand numbers and totals."""

import re
from collections.abc import Iterable, Iterator
from itertools import takewhile

from ...errors import note, quoted
from ...game.mentions import Faults, Mentions
from ...game.play import winner
from ..headers import Header, Matches, find_header
from ..logs.cells import marks_new_shoe, marks_shoe, name_in, whole_number
from ..logs.headings import ROLES, TOTAL_ROLES
from ..logs.places import Places
from ..logs.records import TOO_WIDE
from ..logs.winners import results_in, unknown_result
from ..rows import Row, RowKind, as_wide, classify
from ..tables import OpenTable, filled_cells

_USED = ("shoe", "table", "hand", "winner", *TOTAL_ROLES)
_ROLES = ROLES._replace(layouts=[[role] for role in _USED])


def results_header(sample: list[Row], chosen: dict[str, str]) -> Header | None:
    """The header, if one column holds the results or two hold the totals."""
    is_named = any(chosen.values())

    def is_title(cells: list[str]) -> bool:
        return not is_named and (sum(map(bool, cells)) < 2 or marks_shoe(cells))

    def is_above_results(row: Row) -> bool:
        cells = row[1]
        is_result = not (is_named or is_title(cells)) and results_in(cells[-1])
        return not is_result or bool(ROLES.columns_for("winner", cells))

    def accept(index: int, matches: Matches) -> Matches | None:
        cells, below = sample[index][1], [cells for _, cells in sample[index + 1 :]]
        has_totals = matches.keys() >= set(TOTAL_ROLES)
        found = {role: matches[role] for role in _USED[: 6 if has_totals else 4] if role in matches}
        if "winner" not in found and "winner" not in chosen:
            # Under any other heading, the only column of results is the one.
            holding = [at for at in range(len(cells)) if _holds_results(below, at)]
            if len(holding) == 1 and holding not in found.values():
                found["winner"] = holding
        # Results that run on past the header are a line a shoe.
        if is_title(cells) or _holds_results(below, len(cells)):
            return None
        return found if has_totals or "winner" in found else None

    return find_header(list(takewhile(is_above_results, sample)), _ROLES, chosen, accept)


def _holds_results(rows: list[list[str]], at: int) -> bool:
    column = filled_cells(rows, at)
    return 2 * sum(bool(results_in(cell)) for cell in column) > max(len(column), len(rows) // 2)


def results_under(
    header: Header, table: OpenTable, is_chosen: bool, faults: Faults
) -> Iterator[tuple[str, str, str]]:
    """Each coup's table, shoe and winner. `is_chosen`: the user named the column of results."""
    roles, passed = header.roles, Mentions()
    sample = [cells for _, cells in _body(header, table.sample, Mentions(), Faults())]
    places = Places(roles, sample)
    # A cell may hold a whole shoe, as BPPT. Among single results, that is a typing error.
    sizes = [len(results_in(cells[roles["winner"]]) or ()) for cells in sample if "winner" in roles]
    has_many = sum(size > 1 for size in sizes) > sizes.count(1)
    _note_columns(header, sample, is_chosen)
    for number, cells in _body(header, table, passed, faults):
        stated = cells[roles["winner"]] if "winner" in roles else ""
        by_totals = _by_totals(cells, roles)
        winners = results_in(stated) if name_in(stated) else (by_totals,) if by_totals else ()
        if not winners and _is_marker(cells, roles) and places.mark(cells):
            continue
        if not winners and (_is_marker(cells, roles) or _is_remark(cells, roles)):
            passed.add(number)
            continue
        places.enter(number, cells)
        if winners is None:
            faults.add(f"row {number}", unknown_result([stated]))
        elif not winners or (len(winners) > 1 and not has_many):
            faults.add(
                f"row {number}", f"{quoted(stated)} is not one result; write banker, player or tie"
            )
        elif by_totals and winners != (by_totals,):
            faults.add(f"row {number}", f"by the totals the result is {by_totals}; correct the log")
        else:
            name = f"row {number}" if has_many and not places.can_part else places.now.shoe
            yield from ((places.now.table, name, each) for each in winners)
    if passed:
        note(f"passed over {passed.of('row')} with no result: {passed}")
    places.note_doubts()


def _body(header: Header, rows: Iterable[Row], passed: Mentions, faults: Faults) -> Iterator[Row]:
    """The rows under the header, each as wide as it."""
    width = len(header.cells)
    for number, cells in rows:
        kind = classify(cells, lambda cells: any(map(results_in, cells)), header.cells)
        if kind is RowKind.HEADING:
            continue
        if number < header.number or kind in (RowKind.TOTAL, RowKind.COMMENT):
            passed.add(number)
        elif any(cells[width:]):
            faults.add(f"row {number}", TOO_WIDE)
        else:
            yield number, as_wide(cells, width)


def _is_marker(cells: list[str], roles: dict[str, int]) -> bool:
    """A row that says "new shoe", or holds a shoe's id and no coup."""
    filled = {at for at, cell in enumerate(cells) if cell}
    is_id = filled <= {roles.get("shoe"), roles.get("table")}
    return any(map(marks_new_shoe, cells)) or (is_id and bool(re.search(r"\d", "".join(cells))))


def _is_remark(cells: list[str], roles: dict[str, int]) -> bool:
    """One cell of words, outside the column of results."""
    filled = [at for at, cell in enumerate(cells) if cell]
    is_alone = len(filled) == 1 and filled[0] != roles.get("winner")
    return is_alone and whole_number(cells[filled[0]]) is None


def _by_totals(cells: list[str], roles: dict[str, int]) -> str | None:
    player, banker = (
        whole_number(cells[roles[role]]) if role in roles else None for role in TOTAL_ROLES
    )
    if player is None or banker is None or max(player, banker) > 9:
        return None
    return winner(player, banker)


def _note_columns(header: Header, sample: list[list[str]], is_chosen: bool) -> None:
    unused = [
        quoted(heading) if heading else f"number {at + 1}"
        for at, heading in enumerate(header.cells)
        if at not in header.roles.values() and any(cells[at] for cells in sample)
    ]
    if unused:
        fix = '; if one names the shoe, say `columns={"shoe": "NAME"}`'
        note(f"columns passed over: {', '.join(unused)}{'' if 'shoe' in header.roles else fix}")
    heading = header.cells[header.roles["winner"]] if "winner" in header.roles else ""
    is_usual = ROLES.columns_for("winner", [heading, heading.removesuffix("s")])
    if heading and not (is_chosen or is_usual):
        note(f"the column {quoted(heading)} is taken as the results")
