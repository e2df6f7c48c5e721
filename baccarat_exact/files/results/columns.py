"""Results in a column under a header, beside any shoe ids, hand numbers and totals."""

import re
from collections.abc import Iterable, Iterator

from ...errors import note, quoted
from ...game.mentions import Faults, Mentions
from ...game.play import winner
from ..logs.cells import name_in, whole_number
from ..logs.headings import TOTAL_ROLES, Header, column_named, columns_for, rival_columns
from ..logs.places import Places, marks_new_shoe
from ..tables import TOTALS, OpenTable, Row, as_wide, filled_cells, word
from .cells import Result, is_comment, marks_shoe, results_in, unknown_result

_PLACE_ROLES = ("shoe", "table", "hand")


def results_header(sample: list[Row], chosen: dict[str, str]) -> Header | None:
    """The header, if one column holds the results or two hold the totals."""
    for index, (number, cells) in enumerate(sample):
        named = {role: column_named(name, cells) for role, name in chosen.items() if name}
        is_title = sum(map(bool, cells)) < 2 or marks_shoe(cells)
        if None in named.values() or (is_title and not named):
            continue
        if not named and results_in(cells[-1]) and not columns_for("winner", cells):
            return None  # The results have begun.
        free = ["" if at in named.values() else cell for at, cell in enumerate(cells)]
        found = {role: [at] for role, at in named.items() if at is not None}
        for role in {*_PLACE_ROLES, "winner", *TOTAL_ROLES} - chosen.keys():
            found[role] = columns_for(role, free)
        below = [cells for _, cells in sample[index + 1 :]]
        has_totals = all(map(found.get, TOTAL_ROLES))
        if not found.get("winner") and "winner" not in chosen:
            # Under any other heading, the only column of results is the one.
            holding = [at for at in range(len(cells)) if _holds_results(below, at)]
            if len(holding) == 1 and any(found.values()) and holding not in found.values():
                found["winner"] = holding
        # Results that run on past the header are a line a shoe.
        if not (has_totals or found.get("winner")) or _holds_results(below, len(cells)):
            continue
        for role in ("winner", "shoe"):
            if len(both := found.get(role, [])) > 1:
                raise rival_columns(number, role, cells[both[0]], cells[both[1]])
        roles = {role: each[0] for role, each in found.items() if each}
        if not has_totals:
            roles = {role: at for role, at in roles.items() if role not in TOTAL_ROLES}
        return Header(number, cells, roles)
    return None


def _holds_results(rows: list[list[str]], at: int) -> bool:
    column = filled_cells(rows, at)
    return 2 * sum(bool(results_in(cell)) for cell in column) > max(len(column), len(rows) // 2)


def results_under(
    header: Header, table: OpenTable, is_chosen: bool, faults: Faults
) -> Iterator[Result]:
    """`is_chosen` says that the user named the column of results."""
    roles, passed = header.roles, Mentions()
    sample = [cells for _, cells in _body(header, table.sample, Mentions(), Faults())]
    places = Places(roles, sample)
    # A cell may hold a whole shoe, as BPPT. Among single results, that is a typing error.
    sizes = [len(results_in(cells[roles["winner"]]) or ()) for cells in sample if "winner" in roles]
    has_many = sum(size > 1 for size in sizes) > sizes.count(1)
    _note_unused(header, sample)
    heading = header.cells[roles["winner"]] if "winner" in roles else ""
    is_usual = columns_for("winner", [heading, heading.removesuffix("s")])
    if heading and not (is_chosen or is_usual):
        note(f"the column {quoted(heading)} is taken as the results")
    for number, cells in _body(header, table, passed, faults):
        stated = cells[roles["winner"]] if "winner" in roles else ""
        by_totals = _by_totals(cells, roles)
        winners = results_in(stated) if name_in(stated) else (by_totals,) if by_totals else ()
        if not winners and _is_marker(cells, roles) and places.mark(cells) is not None:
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
            name = f"row {number}" if has_many and not places.can_part else places.shoe
            yield from (Result(places.table, name, each) for each in winners)
    if passed:
        note(f"passed over {passed.of('row')} with no result: {passed}")
    places.note_doubts()


def _body(header: Header, rows: Iterable[Row], passed: Mentions, faults: Faults) -> Iterator[Row]:
    """The rows under the header, each as wide as it."""
    width = len(header.cells)
    for number, cells in rows:
        first = next(filter(None, cells))
        if cells == header.cells:
            continue
        if number < header.number or word(first) in TOTALS or is_comment(cells):
            passed.add(number)
        elif any(cells[width:]):
            faults.add(
                f"row {number}", "it has more cells than the header; give each column a heading"
            )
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


def _note_unused(header: Header, sample: list[list[str]]) -> None:
    unused = [
        quoted(heading) if heading else f"number {at + 1}"
        for at, heading in enumerate(header.cells)
        if at not in header.roles.values() and any(cells[at] for cells in sample)
    ]
    if unused:
        fix = (
            ""
            if "shoe" in header.roles
            else '; if one names the shoe, say `columns={"shoe": "NAME"}`'
        )
        note(f"columns passed over: {', '.join(unused)}{fix}")
