"""Results without a header: one to a line, a line a shoe, or a column a shoe."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain, groupby, pairwise
from statistics import mode
from typing import NamedTuple

from ...errors import BaccaratError, note, quoted
from ...game.logged import UNKNOWN, ShoeResults
from ...game.mentions import Faults, RowNotes
from ..logs.cells import marks_new_shoe, marks_shoe, whole_number
from ..logs.coups import PASSED_OVER
from ..logs.headings import ROLES
from ..logs.places import SET_APART
from ..logs.refusals import refuse_tallies
from ..logs.winners import is_mistyped, results_in, unknown_result
from ..rows import Row, is_broken, is_comment
from ..tables import OpenTable

SHORT_SHOE, LONG_SHOE = 30, 120
"""Few real shoes have fewer coups than the one, or more than the other."""

_LABEL = re.compile(r"([^:\uff1a]{1,60})[:\uff1a]\s*(.+)|((?:\w{1,20} ?)?#?\d+)[.)]?\s+(.+)")


class ResultLine(NamedTuple):
    number: int
    marked: str
    """The shoe that a line above it began, as "Shoe 2" does, or ""."""
    labels: list[str]
    """What stands before its results."""
    cells: list[tuple[str, ...]]
    """The results in each cell after those."""
    lost: tuple[str, ...] = ()
    """Holds "unknown" if a faulty row stands just above it."""

    @property
    def winners(self) -> list[str]:
        return [winner for cell in self.cells for winner in cell]


def has_results(sample: list[Row]) -> bool:
    """A T alone may as well be a ten."""
    return any(winner != "tie" for line in _first_lines(sample) for winner in line.winners)


def shoes_in_lines(table: OpenTable, shoe_per: str | None, faults: Faults) -> Iterator[ShoeResults]:
    sample = table.sample
    refuse_tallies(sample)
    if not (first := _first_lines(sample)):
        for number, cells in sample:
            if is_mistyped(" ".join(cells)):
                raise BaccaratError(f"row {number}: {unknown_result(cells)}")
        raise BaccaratError(
            "no results were found; write B, P and T, or banker, player and tie, "
            'or name their column with `columns={"winner": "NAME"}`'
        )
    header = _header_above(first[0], sample)
    _check_numbers(dict(sample), first)
    notes = RowNotes()
    lines = _lines(table, header, first, faults, notes)
    indent = min(next(at for at, cell in enumerate(line.cells) if cell) for line in first)
    markers = sum(marks_shoe(cells) and bool(cells[0] or indent) for _, cells in sample)
    layout = shoe_per or _layout(first, header, markers > 0)
    names_shoes = any(map(marks_new_shoe, header)) or all(marks_shoe(x.labels) for x in first)
    is_parted = layout in ("line", "column") and len(first) > 1
    if is_parted and not (shoe_per or names_shoes or ROLES.columns_for("shoe", header)):
        note(f'each {layout} is taken as a shoe; if they are all one, say `shoe_per="file"`')
    if layout == "marked" and markers == 1 and all(line.cells[1:] for line in first):
        note('the rows are read as one shoe; if each column is one, say `shoe_per="column"`')
    if layout == "column":
        yield from _by_column(lines, header)
    elif layout == "line":
        yield from (ShoeResults(" ".join(line.labels), _unbroken(line, indent)) for line in lines)
    elif layout == "list":
        yield from _one_to_a_line(lines, first)
    else:
        for name, run in groupby(lines, key=lambda line: line.marked if layout == "marked" else ""):
            yield ShoeResults(name, [x for line in run for x in _unbroken(line, indent)])
    if layout not in ("list", "marked"):
        notes.pop(SET_APART, None)
    notes.tell()
    faults.finish()


def _first_lines(sample: list[Row]) -> list[ResultLine]:
    return [line for number, cells in sample if (line := _line(number, "", cells))]


def _header_above(line: ResultLine, sample: list[Row]) -> list[str]:
    above = [cells for number, cells in sample if number < line.number]
    cells = above[-1] if above else []
    is_results = is_mistyped(" ".join(cells)) or _comes_before(cells, line)
    return [] if sum(map(bool, cells)) < 2 or is_results or marks_shoe(cells) else cells


def _comes_before(cells: list[str], first: ResultLine) -> bool:
    """Whether a row has the number before that of the first results, and so has lost its own."""
    label = re.fullmatch(r"(\D*)(\d{1,9})", " ".join(first.labels))
    if label is None or int(label[2]) < 2:
        return False
    return bool(re.match(rf"{re.escape(label[1])}{int(label[2]) - 1}\W+\S", " ".join(cells)))


def _is_damaged(cells: list[str], first: ResultLine) -> bool:
    return is_mistyped(" ".join(cells)) or any(map(is_broken, cells)) or _comes_before(cells, first)


def _unclear(problem: str, fix: str = "correct the log") -> BaccaratError:
    choices = '`shoe_per="line"`, `shoe_per="column"` or `shoe_per="file"`'
    return BaccaratError(f"{problem}; {fix}, or say what makes a shoe with {choices}")


def _check_numbers(rows: dict[int, list[str]], lines: list[ResultLine]) -> None:
    """The 3 of "Banker 3" may be the winning total, unless it could be the length of a run."""
    numbered = [line for line in lines if re.search(r"\d\W*$", "".join(rows[line.number])[-9:])]
    if len(numbered) == len(lines) > 1 and all(a.winners != b.winners for a, b in pairwise(lines)):
        raise BaccaratError(
            "the number after each result could be its total, or how often it came; "
            "write a result for each coup, with no number"
        )
    if numbered:
        note(f"a number after a result, as in row {numbered[0].number}, is not used")


def _layout(lines: list[ResultLine], header: list[str], has_markers: bool) -> str:
    if sum(map(marks_new_shoe, header)) > 1:
        return "column"
    if sum(len(line.winners) == 1 for line in lines) > 0.8 * len(lines):
        return "list"
    if has_markers:
        return "marked"
    # Shoes and coups are headed by numbers. Words, such as "bet", head something else.
    if sum(not re.search(r"\d", cell) for cell in filter(None, header[len(lines[0].labels) :])) > 1:
        fix = 'name one with `columns={"winner": "NAME"}`'
        raise _unclear("several columns hold results", fix)
    if lines[0].labels and ROLES.columns_for("hand", header[:1]):
        return "column"
    if ROLES.columns_for("shoe", header[:1]) or all(marks_shoe(line.labels) for line in lines):
        return "line"
    width = max(len(line.cells) for line in lines)
    is_grid = all(len(cell) <= 1 for line in lines for cell in line.cells)
    is_tall = is_grid and 1 < width < min(len(lines), SHORT_SHOE)
    # A scoreboard has a run to each line.
    is_one_sided = len(lines) > 2 and all(len({*line.winners} - {"tie"}) < 2 for line in lines)
    if is_tall or is_one_sided:
        raise _unclear("it is not clear where a shoe ends", "label the shoes")
    return "line"


def _line(number: int, marked: str, cells: list[str]) -> ResultLine | None:
    """None unless the row ends in results."""
    start, found = len(cells), list[tuple[str, ...]]()
    while start and (results := results_in(cells[start - 1])) is not None:
        start -= 1
        found.append(results)
    labels = cells[:start]
    if start and (both := _LABEL.fullmatch(labels[-1])):
        label, rest = filter(None, both.groups())
        if results := results_in(rest):
            labels[-1] = label
            found.append(results)
    while found and not found[0]:
        del found[0]
    # What stands before the results is a label, unless it holds results too.
    if not found or any(results_in(label) or is_mistyped(label) for label in labels):
        return None
    is_remark = is_comment(cells[0]) and not re.match(r"#\d", cells[0])
    return None if is_remark else ResultLine(number, marked, labels, found[::-1])


def _lines(
    table: OpenTable, header: list[str], first: list[ResultLine], faults: Faults, notes: RowNotes
) -> Iterator[ResultLine]:
    """Other rows may stand above and below the results, but not among them."""
    marked, markers, width = "", 0, 0
    labels = mode(len(line.labels) for line in first)
    last, faulty, others = None, 0, list[Row]()
    for number, cells in table:
        if cells == header or _is_heading(cells):
            continue
        if marks_shoe(cells):
            markers, last = markers + 1, None
            name = " ".join(filter(None, cells)).lstrip("# ")
            marked = name if name != marked and re.search(r"\d", name) else f"{name} ({markers})"
        elif (line := _line(number, marked, cells)) and len(line.labels) == labels:
            for at, words in others:
                faults.add(f"row {at}", unknown_result(words))
            if table.holes.any_above(number):
                line = line._replace(lost=(UNKNOWN,))
            if faults.found.count > faulty:
                line, faulty = line._replace(lost=(UNKNOWN,)), faults.found.count
            elif last and number > last + 1:
                notes[SET_APART].add(number)
            width, others, last = sum(map(bool, cells)), [], number
            yield line
        elif line and len(line.labels) < labels:
            faults.add(f"row {number}", "it lacks the label that other rows begin with; add it")
        elif is_comment(cells[0]) and not line:
            notes[PASSED_OVER].add(number)
        elif line or _is_damaged(cells, first[0]):
            faults.add(f"row {number}", unknown_result(cells))
        elif width:
            others.append((number, cells))
        else:
            notes[PASSED_OVER].add(number)
    for number, cells in others:
        # A row that is shaped like the results, or has no words, is no footnote.
        if sum(map(bool, cells)) == width > 1 or not re.search(r"[^\W\d]", "".join(cells)):
            faults.add(f"row {number}", unknown_result(cells))
        else:
            notes[PASSED_OVER].add(number)


def _is_heading(cells: list[str]) -> bool:
    return sum(map(bool, cells)) == 1 and bool(ROLES.columns_for("winner", cells))


def _unbroken(line: ResultLine, indent: int) -> list[str]:
    if not all(line.cells[indent:]):
        raise _unclear(f"row {line.number} has an empty cell among its results")
    return [*line.lost, *line.winners]


def _one_to_a_line(lines: Iterable[ResultLine], first: list[ResultLine]) -> Iterator[ShoeResults]:
    """A shoe ends at a marker, or where numbered results start again."""
    counts = any(_step(before, line) == 1 for before, line in pairwise(first) if before.labels)
    winners, last, is_parted = list[str](), None, False
    for line in lines:
        if len(line.winners) > 1:
            raise _unclear(f"row {line.number} has several results where most have one")
        step = _step(last, line) if last and line.labels else 1
        if not step:
            raise BaccaratError(
                f"row {line.number}: {quoted(' '.join(line.labels))} does not number the coups in "
                "order; add a header that says what each column holds, such as shoe,hand,result"
            )
        if last and (step < 0 or line.marked != last.marked):
            yield ShoeResults(last.marked, winners)
            winners, is_parted = [], True
        winners += [UNKNOWN, *line.winners] if line.lost or (counts and step > 1) else line.winners
        last = line
    if not is_parted and len(winners) > LONG_SHOE:
        note("the log is read as one shoe; a row such as 'Shoe 2' would start another")
    yield ShoeResults(last.marked if last else "", winners)


def _step(last: ResultLine, line: ResultLine) -> int:
    """How far a line's number is past the last, or 0 if it neither rises nor starts again."""
    before, now = (whole_number(" ".join(each.labels).rstrip(".)")) for each in (last, line))
    if before is None or now is None:
        return 0
    return now - before if now > before or now <= 1 < before else 0


def _by_column(lines: Iterable[ResultLine], header: list[str]) -> Iterator[ShoeResults]:
    shoes: dict[int, list[tuple[str, ...]]] = {}
    for depth, line in enumerate(lines):
        for column, cell in enumerate(line.cells, len(line.labels)):
            if cell and (len(cell) > 1 or len(shoes.setdefault(column, [])) < depth):
                raise BaccaratError(
                    f"row {line.number}, column {column + 1}: where a column is a shoe, each cell "
                    "holds one result, and none above it is empty; correct the column"
                )
            if cell:
                shoes[column].append(line.lost + cell)
    for column, cells in sorted(shoes.items()):
        yield ShoeResults(header[column] if column < len(header) else "", list(chain(*cells)))
