"""Results in a column under a header, beside any shoe ids, hand numbers and totals."""

import re
from collections.abc import Iterator, Mapping
from itertools import takewhile

from ...errors import note, quoted
from ...game.logged import Entry
from ..headers import Header, Matches, find_header
from ..logs.cells import marks_new_shoe, marks_shoe, name_in, whole_number
from ..logs.coups import CoupReader
from ..logs.headings import ROLES, TOTAL_ROLES
from ..logs.layout import Layout
from ..logs.records import Record
from ..logs.winners import results_in, unknown_result, winner_by_totals
from ..rows import Row, is_broken, names_total
from ..tables import filled_cells

_USED = ("shoe", "table", "hand", "winner", *TOTAL_ROLES)
_ROLES = ROLES._replace(layouts=[[role] for role in _USED])


def results_header(sample: list[Row], chosen: Mapping[str, str]) -> Header | None:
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
        # A row that begins like the next, as "Shoe 1: ..." does, is one of the results.
        is_like_next = below and below[0] != cells and below[0][0] == cells[0] != ""
        has_begun = is_like_next or any(results_in(cells[-1]) for _, cells in sample[:index])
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


class ResultRows(CoupReader):
    """A hand log whose coups have no cards."""

    def __init__(self, layout: Layout) -> None:
        roles = layout.roles
        self._totals = [roles[role] for role in TOTAL_ROLES if role in roles]
        super().__init__(layout)
        sizes = [len(results_in(record.winner) or ()) for record in layout.sample]
        self._has_many = sum(size > 1 for size in sizes) > sizes.count(1)
        """Whether a cell may hold a whole shoe, as BPPT. Among single results, that is a fault."""
        heading = layout.header.cells[roles["winner"]] if "winner" in roles else ""
        is_usual = ROLES.columns_for("winner", [heading, heading.removesuffix("s")])
        if heading and not ("winner" in layout.options.chosen or is_usual):
            note(f"the column {quoted(heading)} is taken as the results")

    def is_recorded(self, record: Record) -> bool:
        """Any row but a total, or one with no result that only has an id, a remark or a marker."""
        filled = {at: cell for at, cell in enumerate(record.cells) if cell}
        text, roles = " ".join(filled.values()), self.layout.roles
        if names_total(next(iter(filled.values()), "")):
            return False
        if record.fault or self._winners(record):
            return True
        is_id = filled.keys() <= {roles.get("shoe"), roles.get("table")} and re.search(r"\d", text)
        is_alone = len(filled) == 1 and not record.winner
        is_remark = is_alone and whole_number(text) is None and not is_broken(text)
        return not (is_id or is_remark or any(map(marks_new_shoe, record.cells)))

    def coups(self, record: Record) -> Iterator[Entry]:
        if self._has_many and not self.places.can_part:
            self.places.now.marked = f"row {record.number}"
        yield from self.places.enter(record)
        winners = self._winners(record)
        fault = record.fault or self._fault(record, winners)
        for winner in [None] if fault else winners:
            coup = self.coup_of(record, fault)
            coup.winner = winner
            yield coup

    def finish(self) -> None:
        """A table may be empty."""

    def _winners(self, record: Record) -> tuple[str, ...]:
        if name_in(record.winner):
            return results_in(record.winner) or ()
        by_totals = winner_by_totals(record.cells, self._totals)
        return (by_totals,) if by_totals else ()

    def _fault(self, record: Record, winners: tuple[str, ...]) -> str:
        if name_in(record.winner) and results_in(record.winner) is None:
            return unknown_result([record.winner])
        if not winners or (len(winners) > 1 and not self._has_many):
            return f"{quoted(record.winner)} is not one result; write banker, player or tie"
        by_totals = winner_by_totals(record.cells, self._totals)
        if by_totals and winners != (by_totals,):
            return f"by the totals the result is {by_totals}; correct the log"
        return ""
