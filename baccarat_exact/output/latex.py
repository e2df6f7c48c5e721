"""LaTeX: a fragment that needs no packages, in tables that each fit on a page."""

import re
from collections.abc import Iterator
from math import ceil
from typing import Any, TextIO

from .for_readers import Grid, grid_of, heading_lines, limited, narrow, printable, tabulated
from .model import Document, Style, Table

ROWS_ON_A_PAGE = 26
"""What fits under a title and a tall heading at 12 points. A `tabular` never breaks by itself."""

_LOOK = r"\footnotesize\tabcolsep=3.5pt\renewcommand{\arraystretch}{1.4}"
# The text font curls every quote. The typewriter font, which every LaTeX has, keeps them straight.
_STRAIGHT = r"{\usefont{OT1}{cmtt}{m}{n}\char%d}"
_SIGNS = {
    **{sign: "\\" + sign for sign in "&%$#_{}"},
    **{sign: f"{{{sign}}}" for sign in "[]*"},  # After a line break these would be its arguments.
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    "`": _STRAIGHT % 18,
    '"': _STRAIGHT % 34,
    "'": _STRAIGHT % 13,
    "≥": r"$\geq$",
    "≤": r"$\leq$",
    "≠": r"$\neq$",
    "\N{MINUS SIGN}": "$-$",
    "♠": r"$\spadesuit$",
    "♥": r"$\heartsuit$",
    "♦": r"$\diamondsuit$",
    "♣": r"$\clubsuit$",
}


def write_latex(document: Document, style: Style, out: TextIO) -> None:
    heading = [f"{key}: {_escaped(text)}" for key, text in heading_lines(document)]
    parts = [
        "% A fragment for \\input. It needs no packages.",
        "\\\\\n".join([rf"\noindent\textbf{{{_escaped(document.title)}}}", *heading]),
    ]
    for block in document.view or document.tables:
        if isinstance(block, str):
            parts.append(rf"\noindent {_escaped(block)}")
            continue
        if block.title:
            parts.append(rf"\noindent\textit{{{_escaped(block.title)}}}\par\nopagebreak")
        for piece in _pieces(limited(block), style):
            table = tabulated(piece, "latex_raw")
            parts.append(f"\\medskip\\noindent{{{_LOOK}\n{table}}}\n\\medskip")
    out.write("\n\n".join(parts) + "\n")


def _pieces(table: Table, style: Style) -> Iterator[Grid]:
    """Even runs of rows, each under the headings, and cut to the width of the page."""
    grid, plain = grid_of(table, style, _escaped, _formula), grid_of(table, style)
    rows = max(len(grid.rows), 1)
    step = ceil(rows / ceil(rows / ROWS_ON_A_PAGE))
    for start in range(0, rows, step):
        run, as_text = (
            each._replace(rows=each.rows[start : start + step]) for each in (grid, plain)
        )
        yield from narrow(run, as_text)


def _escaped(text: str) -> str:
    words = re.split(r"(?<=\w)'(?=\w)", printable(text))  # An apostrophe may curl.
    text = "'".join("".join(_SIGNS.get(sign, sign) for sign in word) for word in words)
    text = re.sub(r"([-,])(?=\1)", r"\1{}", text)  # Two in a row would join into another sign.
    return re.sub(r"^-(?=\d)", "$-$", text)


def _formula(value: Any) -> str:
    import sympy

    return f"${sympy.latex(sympy.sympify(value, strict=True))}$"
