"""The formats made for reading: plain text, Markdown and LaTeX."""

import re
import textwrap
from collections.abc import Callable, Iterator
from itertools import islice
from typing import Any, NamedTuple, TextIO

from tabulate import tabulate

from ...errors import BaccaratError
from .fields import decimal
from .model import Column, Document, Kind, Style, Table

WIDTH = 80
MAX_ROWS = 50_000

_LATEX = {
    **{sign: "\\" + sign for sign in "&%$#_{}"},
    **{sign: f"{{{sign}}}" for sign in "[]*"},  # After a line break these would be its arguments.
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    "≥": r"$\geq$",
    "≤": r"$\leq$",
    "≠": r"$\neq$",
    "\N{MINUS SIGN}": "$-$",
    "♠": r"$\spadesuit$",
    "♥": r"$\heartsuit$",
    "♦": r"$\diamondsuit$",
    "♣": r"$\clubsuit$",
}


_LATEX_TABLE = r"\footnotesize\tabcolsep=3.5pt\renewcommand{\arraystretch}{1.4}"


class Grid(NamedTuple):
    """A table with every cell spelt for a reader."""

    headings: list[str]
    rows: list[list[str]]
    aligns: list[str]


def printable(text: str) -> str:
    return re.sub(r"[\x00-\x1f\x7f-\x9f\ufffe\uffff]", " ", text)


def heading_lines(document: Document) -> list[tuple[str, str]]:
    lines = {"shoe": str(document.shoe), **document.assumptions}
    return [(key.replace("_", " ").capitalize(), text) for key, text in lines.items() if text]


def limited(table: Table) -> Table:
    rows = list(islice(table.rows, MAX_ROWS + 1))
    if len(rows) > MAX_ROWS:
        raise BaccaratError(
            f"this format holds at most {MAX_ROWS:,} rows; use --format csv or --format json"
        )
    return table._replace(rows=rows)


def grid_of(
    table: Table,
    style: Style,
    escape: Callable[[str], str] = str,
    formula: Callable[[Any], str] | None = None,
) -> Grid:
    def spell(column: Column, value: Any) -> str:
        if value is None:
            return ""
        if formula and column.kind in (Kind.FORMULA, Kind.FRACTION):
            return formula(value)
        return escape(printable(_spelled(column, value, style)))

    rows, columns = list(limited(table).rows), []
    for place, column in enumerate(table.columns):
        values = [row[place] for row in rows]
        columns.append((column, [spell(column, value) for value in values]))
        exact = [None if isinstance(value, float | str) else value for value in values]
        if style.exact and column.kind is Kind.EXACT and exact.count(None) < len(exact):
            twin = Column("", f"{column.heading},\nexactly", Kind.FRACTION)
            columns.append((twin, [spell(twin, value) for value in exact]))
    if table.upright:
        lines = [[escape(each.heading.replace("\n", " ")), *cells] for each, cells in columns]
        lines = [line for line in lines if any(line[1:])]
        headings = lines.pop(0) if table.columns[0].kind is Kind.TEXT else ["", "Value"]
        return Grid(headings, lines, ["left", *["right"] * len(rows)])
    return Grid(
        [
            "\n".join(escape(printable(line)) for line in each.heading.split("\n"))
            for each, _ in columns
        ],
        [list(row) for row in zip(*(cells for _, cells in columns), strict=True)],
        ["left" if each.kind in (Kind.TEXT, Kind.FORMULA) else "right" for each, _ in columns],
    )


def _spelled(column: Column, value: Any, style: Style) -> str:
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
    return decimal(value, digits, 100) + "%" if column.percent else decimal(value, digits)


def _tabulated(grid: Grid, layout: str) -> str:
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
    aligns = grid.aligns if grid.rows else None
    text = tabulate(grid.rows, headings, layout, colalign=aligns, disable_numparse=True)
    return "\n".join(line.rstrip() for line in text.splitlines())


def _narrow(grid: Grid, plain: Grid) -> Iterator[Grid]:
    """Split a table that is too wide as `plain` text into several, each with the first column."""
    widths = [
        max([2 + max(map(len, heading.split("\n"))), *(len(row[at]) for row in plain.rows)]) + 2
        for at, heading in enumerate(plain.headings)
    ]
    parts = [[0]]
    for at in range(1, len(widths)):
        if len(parts[-1]) > 1 and sum(widths[each] for each in (*parts[-1], at)) > WIDTH + 2:
            parts.append([0])
        parts[-1].append(at)
    for part in parts:
        lines = (grid.headings, grid.aligns, *grid.rows)
        headings, aligns, *rows = ([line[at] for at in part] for line in lines)
        yield Grid(headings, [row for row in rows if len(parts) == 1 or any(row[1:])], aligns)


def _wrapped(text: str, indent: str = "") -> str:
    return textwrap.fill(
        printable(text),
        WIDTH,
        subsequent_indent=indent,
        break_long_words=False,
        break_on_hyphens=False,
    )


def write_text(document: Document, style: Style, out: TextIO) -> None:
    heading = [_wrapped(f"{key}: {text}", "  ") for key, text in heading_lines(document)]
    parts = ["\n".join([_wrapped(document.title), *heading])]
    for block in document.view or document.tables:
        if isinstance(block, str):
            parts.append(_wrapped(block))
            continue
        grid = grid_of(block, style)
        # The rows of a listing have no short name to repeat, so it stays in one piece.
        pieces = _narrow(grid, grid) if document.view else [grid]
        text = "\n\n".join(_tabulated(piece, "simple") for piece in pieces)
        parts.append(f"{_wrapped(block.title)}\n{text}" if block.title else text)
    out.write("\n\n".join(parts) + "\n")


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
            parts.append(_tabulated(grid, "pipe"))
    out.write("\n\n".join(filter(None, parts)) + "\n")


def write_latex(document: Document, style: Style, out: TextIO) -> None:
    def escape(text: str) -> str:
        escaped = "".join(_LATEX.get(sign, sign) for sign in printable(text))
        return re.sub(r"^-(?=\d)", "$-$", escaped).replace("--", "-{}-")

    def formula(value: Any) -> str:
        import sympy

        return f"${sympy.latex(sympy.sympify(value, strict=True))}$"

    heading = [f"{key}: {escape(text)}" for key, text in heading_lines(document)]
    parts = [
        "% A fragment for \\input. It needs no packages.",
        "\\\\\n".join([rf"\noindent\textbf{{{escape(document.title)}}}", *heading]),
    ]
    for block in document.view or document.tables:
        if isinstance(block, str):
            parts.append(rf"\noindent {escape(block)}")
        else:
            parts.append(rf"\noindent\textit{{{escape(block.title)}}}" if block.title else "")
            block = limited(block)
            grid = grid_of(block, style, escape, formula)
            for piece in _narrow(grid, grid_of(block, style)) if document.view else [grid]:
                table = _tabulated(piece, "latex_raw")
                parts.append(f"\\medskip\\noindent{{{_LATEX_TABLE}\n{table}}}\n\\medskip")
    out.write("\n\n".join(filter(None, parts)) + "\n")
