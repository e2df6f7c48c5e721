"""This module writes plain text and Markdown, and formats the cells for LaTeX and HTML too."""

import re
import textwrap
from collections.abc import Callable, Iterator
from decimal import Context
from itertools import islice
from typing import Any, NamedTuple, TextIO

from tabulate import tabulate

from ..errors import BaccaratError
from ..surd import Real, Surd
from .fields import decimal
from .model import Abridged, Column, Document, Kind, Style, Table, exact_value

WIDTH = 80
MAX_ROWS = 50_000
NARROWEST_WRAP = 12
LIVE_WIDTH = 8  # three cards with their suits

USE_CSV = 'use `format="csv"` or `format="json"`'
EXACTLY = ",\nexactly"
_NO_HEADINGS = ["", "Value"]


class Grid(NamedTuple):
    """A grid is a table whose cells have all been formatted as text."""

    headings: list[str]
    rows: list[list[str]]
    aligns: list[str]


def printable(text: str) -> str:
    """Replace each control character in `text` with a space, to avoid corrupting the output."""
    if text.isprintable():
        return text
    return re.sub(r"[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff\ufffe\uffff]", " ", text)


def heading_lines(document: Document) -> list[tuple[str, str]]:
    lines = {"shoe": str(document.shoe), **document.assumptions}
    briefly = {
        key: text.brief if isinstance(text, Abridged) else text for key, text in lines.items()
    }
    return [(key.replace("_", " ").capitalize(), text) for key, text in briefly.items() if text]


def with_rows_read(
    table: Table,
    limit: str = "this format holds at most",
    fix: str = USE_CSV,
) -> Table:
    """Return the table with its rows read into a list.

    Raise an error if there are more than `MAX_ROWS` rows. `limit` is the start of the error
    message, and `fix` is the advice at its end.
    """
    rows = list(islice(table.rows, MAX_ROWS + 1))
    if len(rows) > MAX_ROWS:
        raise BaccaratError(f"{limit} {MAX_ROWS:,} rows; {fix}")
    return table._replace(rows=rows)


def grid_of(
    table: Table,
    style: Style,
    escape: Callable[[str], str] = str,
    formula: Callable[[Any], str] | None = None,
) -> Grid:
    """Return a table with every cell formatted as text.

    `escape` escapes text for the output format. `formula`, if given, typesets fractions and
    formulas.
    """

    def format_cell(column: Column, value: Any) -> str:
        if value is None:
            return ""
        if formula and column.kind in (Kind.FORMULA, Kind.FRACTION):
            return formula(value)
        return escape(printable(_format_cell(column, value, style)))

    rows, columns = list(with_rows_read(table).rows), []
    for place, column in enumerate(table.columns):
        values = [exact_value(row[place]) for row in rows]
        columns.append((column, [format_cell(column, value) for value in values]))
        exact = [None if isinstance(value, float | str) else value for value in values]
        if style.exact and column.kind is Kind.EXACT and exact.count(None) < len(exact):
            twin = Column("", column.heading + EXACTLY, Kind.FRACTION)
            columns.append((twin, [format_cell(twin, value) for value in exact]))
    if table.upright:
        lines = [[escape(printable(each.heading)), *cells] for each, cells in columns]
        lines = [line for line in lines if any(line[1:])]
        headings = lines.pop(0) if table.columns[0].kind is Kind.TEXT else _NO_HEADINGS
        return Grid(headings, lines, ["left", *["right"] * len(rows)])
    return Grid(
        [
            "\n".join(escape(printable(line)) for line in each.heading.split("\n"))
            for each, _ in columns
        ],
        [list(row) for row in zip(*(cells for _, cells in columns), strict=True)],
        ["left" if each.kind in (Kind.TEXT, Kind.FORMULA) else "right" for each, _ in columns],
    )


def _format_cell(column: Column, value: Any, style: Style) -> str:
    if isinstance(value, str):
        return value
    if column.kind is Kind.FLAG:
        return "yes" if value else "no"
    if column.kind is Kind.COUNT:
        return f"{value:,}"
    if column.kind not in (Kind.EXACT, Kind.DECIMAL):
        return str(value)
    usual = 4 if column.percent else 6
    digits = next(each for each in (style.digits, column.digits, usual) if each is not None)
    scale, unit = (100, "%") if column.percent else (1, "")
    text = decimal(value, digits, scale)
    if style.digits is None and not text.strip("-0."):
        # Only an exact 0 may look like 0. A float this small may be a rounding error.
        text = (
            text.lstrip("-")
            if isinstance(value, float) or not value
            else _two_figures(value * scale)
        )
    return text + unit


def _two_figures(value: Real) -> str:
    if isinstance(value, Surd):
        return f"{value:.2g}"
    return f"{Context(prec=2).divide(*value.as_integer_ratio()):g}"  # A float could underflow.


def render_grid(grid: Grid, layout: str) -> str:
    height = max(each.count("\n") for each in grid.headings)
    headings = []
    for heading, align in zip(grid.headings, grid.aligns, strict=True):
        lines = heading.split("\n")
        if layout == "simple":  # Short headings sit on the rule, not at the top.
            headings.append(" \n" * (height + 1 - len(lines)) + heading)
        elif layout == "latex_raw" and len(lines) > 1:
            headings.append(rf"\shortstack[{align[0]}]{{" + r"\strut\\".join(lines) + r"\strut}")
        else:
            headings.append(" ".join(lines))
    rows = grid.rows or [[""] * len(headings)]  # Without a row, tabulate declares no columns.
    if layout == "simple" and grid.headings == _NO_HEADINGS:
        headings, layout = [], "plain"
    text = tabulate(rows, headings, layout, colalign=grid.aligns, disable_numparse=True)
    return "\n".join(line.rstrip() for line in text.split("\n")).rstrip()


def _widths(grid: Grid) -> list[int]:
    """Return the width of each column in plain text, including the gap after it."""
    widths = []
    for at, heading in enumerate(grid.headings):
        cells = [len(line) for row in grid.rows for line in row[at].split("\n")]
        widths.append(max([2 + max(map(len, heading.split("\n"))), *cells]) + 2)
    return widths


def _wrap_first_column(grid: Grid) -> Grid:
    """Word-wrap the first column of a wide table, if that makes the table fit the line width."""
    first, *others = _widths(grid)
    room = WIDTH - sum(others)
    if grid.aligns[0] != "left" or not NARROWEST_WRAP <= room < first - 2:
        return grid
    return grid._replace(rows=[[_wrapped(name, "  ", room), *rest] for name, *rest in grid.rows])


def split_wide(grid: Grid, plain: Grid) -> Iterator[Grid]:
    """Split a table that exceeds the line width into several narrower tables.

    Each narrower table repeats the leading columns that identify the rows. Widths are measured on
    `plain`, which is `grid` without markup.
    """
    widths = _widths(plain)
    names = list(range(_naming_columns(plain, widths)))
    parts = [names.copy()]
    for at in range(len(names), len(widths)):
        if parts[-1] != names and sum(widths[each] for each in (*parts[-1], at)) > WIDTH + 2:
            # A fraction stays beside its decimal.
            is_twin = plain.headings[at].endswith(EXACTLY) and len(parts[-1]) > len(names) + 1
            parts.append([*names, parts[-1].pop()] if is_twin else names.copy())
        parts[-1].append(at)
    for part in parts:
        lines = (grid.headings, grid.aligns, *grid.rows)
        headings, aligns, *rows = ([line[at] for at in part] for line in lines)
        filled = [row for row in rows if len(parts) == 1 or any(row[len(names) :])]
        if filled or part is parts[0]:
            yield Grid(headings, filled, aligns)


def _naming_columns(grid: Grid, widths: list[int]) -> int:
    """Return the number of leading columns that identify a row.

    These columns are repeated in each part when a wide table is split.
    """
    count = 1
    while count < len(widths) - 1 and sum(widths[: count + 1]) <= WIDTH * 2 // 3:
        is_distinct = len({tuple(row[:count]) for row in grid.rows}) == len(grid.rows)
        if is_distinct and grid.aligns[count] != "left":
            break
        count += 1
    return count


def _wrapped(text: str, indent: str = "", width: int = WIDTH) -> str:
    return textwrap.fill(
        printable(text),
        width,
        subsequent_indent=indent,
        break_long_words=False,
        break_on_hyphens=False,
    )


def write_text(document: Document, style: Style, out: TextIO) -> None:
    heading = [_wrapped(f"{key}: {text}", "  ") for key, text in heading_lines(document)]
    parts = ["\n".join([_wrapped(document.title), *heading])]
    if document.live:
        out.write(parts[0] + "\n\n")
        out.writelines(line + "\n" for line in _live_lines(document.tables[0], style))
        return
    for block in document.view or document.tables:
        if isinstance(block, str):
            parts.append(_wrapped(block))
            continue
        grid = _wrap_first_column(grid_of(block, style)) if document.view else grid_of(block, style)
        # The rows of a listing have no short name to repeat, so it stays in one piece.
        pieces = split_wide(grid, grid) if document.view else [grid]
        text = "\n\n".join(render_grid(piece, "simple") for piece in pieces)
        parts.append(f"{_wrapped(block.title)}\n{text}" if block.title else text)
    out.write("\n\n".join(parts) + "\n")


def _live_lines(table: Table, style: Style) -> Iterator[str]:
    """Yield the lines of a plain-text table as its rows become available.

    The column widths are taken from the first row.
    """
    headings: list[str] = []
    for row in table.rows:
        grid = grid_of(table._replace(rows=[row]), style)
        (cells,) = grid.rows
        if grid.headings != headings:
            headings = grid.headings
            widest = ["x" * max(len(cell) + 1, LIVE_WIDTH) for cell in cells]
            *above, rule, _ = render_grid(grid._replace(rows=[widest]), "simple").split("\n")
            widths = list(map(len, rule.split()))
            yield from (*above, rule)
        yield "  ".join(
            cell.ljust(width) if align == "left" else cell.rjust(width)
            for cell, width, align in zip(cells, widths, grid.aligns, strict=True)
        ).rstrip()


def write_markdown(document: Document, style: Style, out: TextIO) -> None:
    def escape(text: str) -> str:
        return re.sub(r"([\\`*_\[\]<>|&$~#])", r"\\\1", printable(text))

    heading = [f"- {key}: {escape(text)}" for key, text in heading_lines(document)]
    parts = [f"## {escape(document.title)}", "\n".join(heading)]
    for block in document.view or document.tables:
        if isinstance(block, str):
            parts.append(escape(block))
        else:
            parts.append(f"### {escape(block.title)}" if block.title else "")
            grid = grid_of(block, style, escape, lambda value: f"`{value}`")
            parts.append(render_grid(grid, "pipe"))
    out.write("\n\n".join(filter(None, parts)) + "\n")
