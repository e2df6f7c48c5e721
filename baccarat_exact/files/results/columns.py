"""Results in a column under a header, beside any shoe ids, hand numbers and totals."""

import re
from collections.abc import Iterable, Iterator
from itertools import takewhile

from ...errors import note, quoted
from ...game.logged import UNKNOWN, Doubt
from ...game.mentions import Faults, Mentions
from ..headers import Header, Matches, find_header
from ..logs.cells import marks_new_shoe, marks_shoe, name_in, whole_number
from ..logs.headings import ROLES, TOTAL_ROLES
from ..logs.places import Places
from ..logs.records import TOO_WIDE
from ..logs.winners import results_in, unknown_result, winner_by_totals
from ..rows import Row, RowKind, as_wide, classify, is_broken, is_comment
from ..tables import filled_cells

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
        has_begun = any(results_in(cells[-1]) for _, cells in sample[:index])
        if "winner" not in found and "winner" not in chosen and not has_begun:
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
    header: Header, first: list[Row], rows: Iterable[Row], chosen: dict[str, str], faults: Faults
) -> Iterator[tuple[str, str, str]]:
    """Each coup's table, shoe and winner. `first` are the first of the rows."""
    roles, width, passed = header.roles, len(header.cells), Mentions()
    sample = [as_wide(row[1], width) for row in first if _kind(row, header) is RowKind.DATA]
    places, totals = Places(roles, sample), [roles[role] for role in TOTAL_ROLES if role in roles]
    # A cell may hold a whole shoe, as BPPT. Among single results, that is a typing error.
    sizes = [len(results_in(cells[roles["winner"]]) or ()) for cells in sample if "winner" in roles]
    has_many = sum(size > 1 for size in sizes) > sizes.count(1)
    _note_columns(header, sample, chosen, places)
    for row in rows:
        number, cells, kind = row[0], as_wide(row[1], width), _kind(row, header)
        stated = cells[roles["winner"]] if "winner" in roles else ""
        by_totals = winner_by_totals(cells, totals)
        winners = results_in(stated) if name_in(stated) else (by_totals,) if by_totals else ()
        if kind is RowKind.HEADING:
            continue
        if kind is not RowKind.DATA and not (kind is RowKind.COMMENT and marks_new_shoe(cells[0])):
            passed.add(number)
        elif any(row[1][width:]):
            faults.add(f"row {number}", TOO_WIDE)
            places.reach(number)
            yield places.now.table, places.now.shoe, UNKNOWN
        elif not winners and (_is_marker(cells, roles) or _is_remark(cells, roles)):
            if not (places.mark(number, cells) and any(map(marks_new_shoe, cells))):
                passed.add(number)
        else:
            for each in places.enter(number, cells):
                if isinstance(each, Doubt):
                    faults.doubt(*each)
                else:
                    yield each
            if fault := _fault(stated, winners, by_totals, has_many):
                faults.add(f"row {number}", fault)
            name = f"row {number}" if has_many and not places.can_part else places.now.shoe
            yield from ((places.now.table, name, x) for x in (not fault and winners) or [UNKNOWN])
    if passed:
        note(f"passed over {passed.of('row')} with no result: {passed}")
    if places.can_part or not has_many:
        places.note_doubts()


def _kind(row: Row, header: Header) -> RowKind:
    """Words alone in a row may be a marker or a mistyped result, so they count as data."""
    if row[0] < header.number:
        return RowKind.TITLE

    def is_data(cells: list[str]) -> bool:
        is_result = not re.match(r"#\s", cells[0]) and any(map(results_in, cells))
        return is_result or not is_comment(next(filter(None, cells)))

    return classify(row[1], is_data, header.cells)


def _fault(
    stated: str, winners: tuple[str, ...] | None, by_totals: str | None, has_many: bool
) -> str:
    if winners is None:
        return unknown_result([stated])
    if not winners or (len(winners) > 1 and not has_many):
        return f"{quoted(stated)} is not one result; write banker, player or tie"
    if by_totals and winners != (by_totals,):
        return f"by the totals the result is {by_totals}; correct the log"
    return ""


def _is_marker(cells: list[str], roles: dict[str, int]) -> bool:
    """A row that says "new shoe", or holds a shoe's id and no coup."""
    filled = {at for at, cell in enumerate(cells) if cell}
    is_id = filled <= {roles.get("shoe"), roles.get("table")}
    return any(map(marks_new_shoe, cells)) or (is_id and bool(re.search(r"\d", "".join(cells))))


def _is_remark(cells: list[str], roles: dict[str, int]) -> bool:
    """One cell of words, outside the column of results."""
    filled = [at for at, cell in enumerate(cells) if cell]
    is_alone = len(filled) == 1 and filled[0] != roles.get("winner")
    return is_alone and whole_number(cells[filled[0]]) is None and not is_broken(cells[filled[0]])


def _note_columns(
    header: Header, sample: list[list[str]], chosen: dict[str, str], places: Places
) -> None:
    used = [at for role, at in header.roles.items() if role != "hand" or at == places.hand_at]
    unused = [
        quoted(heading) if heading else f"number {at + 1}"
        for at, heading in enumerate(header.cells)
        if at not in used and any(cells[at] for cells in sample)
    ]
    if unused:
        is_told = "shoe" in header.roles or "shoe" in chosen
        fix = '; if one names the shoe, say `columns={"shoe": "NAME"}`'
        note(f"columns passed over: {', '.join(unused)}{'' if is_told else fix}")
    heading = header.cells[header.roles["winner"]] if "winner" in header.roles else ""
    is_usual = ROLES.columns_for("winner", [heading, heading.removesuffix("s")])
    if heading and not ("winner" in chosen or is_usual):
        note(f"the column {quoted(heading)} is taken as the results")
