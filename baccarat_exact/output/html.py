"""This module writes a result as an HTML fragment, for display in a Jupyter notebook."""

from html import escape
from typing import TextIO

from .for_readers import Grid, grid_of, heading_lines, printable
from .model import Document, Style

# Jupyter would otherwise typeset whatever stands between two dollar signs.
_NO_MATHS = "tex2jax_ignore mathjax_ignore"


def write_html(document: Document, style: Style, out: TextIO) -> None:
    heading = [f"{key}: {_text(text)}" for key, text in heading_lines(document)]
    parts = [_paragraph("<br>".join([f"<strong>{_text(document.title)}</strong>", *heading]))]
    for block in document.view or document.tables:
        if isinstance(block, str):
            parts.append(_paragraph(_text(block)))
            continue
        if block.title:
            parts.append(_paragraph(f"<em>{_text(block.title)}</em>"))
        parts.append(_table(grid_of(block, style, escape)))
    out.write("\n".join([f'<div class="{_NO_MATHS}">', *parts, "</div>\n"]))


def _text(text: str) -> str:
    return escape(printable(text))


def _paragraph(html: str) -> str:
    return f'<p style="overflow-wrap: anywhere">{html}</p>'


def _table(grid: Grid) -> str:
    def row(tag: str, cells: list[str]) -> str:
        aligned = zip(cells, grid.aligns, strict=True)
        tagged = (f'<{tag} style="text-align: {align}">{cell}</{tag}>' for cell, align in aligned)
        return f"<tr>{''.join(tagged)}</tr>"

    head = row("th", [heading.replace("\n", "<br>") for heading in grid.headings])
    body = "\n".join(row("td", cells) for cells in grid.rows)
    style = "table-layout: auto; margin-left: 0"
    return f'<table style="{style}">\n<thead>{head}</thead>\n<tbody>\n{body}\n</tbody>\n</table>'
