"""This module writes a result as a LaTeX fragment, splitting its tables to fit the page."""

import re
from collections.abc import Iterator
from math import ceil
from typing import Any, TextIO

from .for_readers import (
    Grid,
    grid_of,
    heading_lines,
    printable,
    render_grid,
    split_wide,
    with_rows_read,
)
from .model import Document, Style, Table

ROWS_ON_A_PAGE = 26
"""This many rows fit under a title at 12 points. A `tabular` never breaks by itself."""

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
    "«": r"{\fontencoding{T1}\selectfont\guillemotleft}",
    "»": r"{\fontencoding{T1}\selectfont\guillemotright}",
    **dict.fromkeys("♠♤", r"$\spadesuit$"),
    **dict.fromkeys("♥♡", r"$\heartsuit$"),
    **dict.fromkeys("♦♢", r"$\diamondsuit$"),
    **dict.fromkeys("♣♧", r"$\clubsuit$"),
}
_IN_EVERY_LATEX = frozenset(
    "ÀÁÂÃÄÅÆÇÈÉÊËÌÍÎÏÑÒÓÔÕÖØÙÚÛÜÝßàáâãäåæçèéêëìíîïñòóôõöøùúûüýÿŒœ¡¿£€¥§°…—“”"
    "\N{EN DASH}\N{LEFT SINGLE QUOTATION MARK}\N{RIGHT SINGLE QUOTATION MARK}"
)
_NEEDS_NOTHING = "% A fragment for \\input. It needs no packages.\n\n{body}\n"
_NEEDS_A_FONT = """\
% A fragment for \\input. It needs LuaLaTeX or XeLaTeX, with \\usepackage{{fontspec}} and
% \\setmainfont{{NAME}} for a font that has these characters: {characters}
% The next line makes a missing character an error, since LaTeX would drop it in silence.
\\global\\tracinglostchars=3

{body}
"""


def write_latex(document: Document, style: Style, out: TextIO) -> None:
    heading = [f"{key}: {_escaped(text)}" for key, text in heading_lines(document)]
    parts = ["\\\\\n".join([rf"\noindent\textbf{{{_escaped(document.title)}}}", *heading])]
    for block in document.view or document.tables:
        if isinstance(block, str):
            parts.append(rf"\noindent {_escaped(block)}")
            continue
        if block.title:
            parts.append(rf"\noindent\textit{{{_escaped(block.title)}}}\par\nopagebreak")
        for piece in _split_into_pages(with_rows_read(block), style):
            table = render_grid(piece, "latex_raw")
            parts.append(f"\\medskip\\noindent{{{_LOOK}\n{table}}}\n\\medskip")
    body = "\n\n".join(parts)
    rare = sorted(sign for sign in set(body) - _IN_EVERY_LATEX if not sign.isascii())
    template = _NEEDS_A_FONT if rare else _NEEDS_NOTHING
    out.write(template.format(body=body, characters="".join(rare[:50])))


def _split_into_pages(table: Table, style: Style) -> Iterator[Grid]:
    grid, plain = grid_of(table, style, _escaped, _formula), grid_of(table, style)
    rows = max(len(grid.rows), 1)
    step = ceil(rows / ceil(rows / ROWS_ON_A_PAGE))
    for start in range(0, rows, step):
        run, as_text = (
            each._replace(rows=each.rows[start : start + step]) for each in (grid, plain)
        )
        yield from split_wide(run, as_text)


def _escaped(text: str) -> str:
    words = re.split(r"(?<=\w)'(?=\w)", printable(text))  # An apostrophe may curl.
    text = "'".join("".join(_SIGNS.get(sign, sign) for sign in word) for word in words)
    text = re.sub(r"([-,])(?=\1)", r"\1{}", text)  # Two in a row would join into another sign.
    return re.sub(r"^-(?=\d)", "$-$", text)


def _formula(value: Any) -> str:
    import sympy

    return f"${sympy.latex(sympy.sympify(value, strict=True))}$"
