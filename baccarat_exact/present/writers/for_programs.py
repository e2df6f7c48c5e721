"""CSV and JSON, written row by row so that memory stays flat."""

import json
import re
from collections.abc import Callable
from functools import lru_cache
from typing import Any, TextIO

from ...game.shoe import Shoe
from .fields import Field, Form, fields_of, spelled_rows
from .model import Document, Style

_NEEDS_QUOTES = re.compile(r'[,;"\t\r\n]')
_NUMBER = re.compile(r"[-+]?(\d+[.,]?\d*|[.,]\d+)([eE][-+]?\d+)?%?")


def write_csv(document: Document, style: Style, out: TextIO) -> None:
    # Only labels can need quotes. The csv module would search every long fraction for a comma.
    def for_csv(field: Field) -> Field:
        spell = field.spell
        if field.form is not Form.LABEL:
            return field
        return field._replace(spell=_label if spell is str else lambda cell: _label(spell(cell)))

    table = document.tables[0]
    fields = list(map(for_csv, fields_of(table, document, style.digits)))
    out.write(",".join(_label(field.name) for field in fields) + "\n")
    out.writelines(",".join(row) + "\n" for row in spelled_rows(table, fields))


@lru_cache(maxsize=1024)
def _label(text: str) -> str:
    """A leading apostrophe keeps a spreadsheet from running a label as a formula."""
    if text.startswith(("=", "+", "-", "@")) and not _NUMBER.fullmatch(text):
        text = "'" + text
    return '"' + text.replace('"', '""') + '"' if _NEEDS_QUOTES.search(text) else text


def write_json(document: Document, style: Style, out: TextIO) -> None:
    quote: Callable[[Any], str] = json.JSONEncoder(ensure_ascii=False).encode
    out.write(f'{{\n  "shoe": {quote(_shoe_object(document.shoe))},\n')
    out.write(f'  "assumptions": {quote(document.assumptions)}')
    for index, table in enumerate(document.tables):
        out.write(f",\n  {quote(table.name if index else 'rows')}: [")
        fields = fields_of(table, document, style.digits)
        # Numbers are written as they were spelt: the json module would cut them to floats.
        keys = [(quote(each.name) + ": ", each.form in (Form.NUMBER, Form.FLAG)) for each in fields]
        separator = "\n"
        for row in spelled_rows(table, fields):
            pairs = [
                key + ("null" if not text else text if is_bare else quote(text))
                for (key, is_bare), text in zip(keys, row, strict=True)
            ]
            out.write(f"{separator}    {{{', '.join(pairs)}}}")
            separator = ",\n"
        out.write("\n  ]")
    out.write("\n}\n")


def _shoe_object(shoe: Shoe | str) -> dict[str, object]:
    if isinstance(shoe, str) or shoe.infinite:
        return {"description": str(shoe), "cards": None, "counts": None}
    return {"description": str(shoe), "cards": shoe.size, "counts": shoe.counts}
