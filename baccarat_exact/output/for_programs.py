"""CSV and JSON, written row by row so that memory stays flat."""

import csv
import json
import re
from collections.abc import Callable
from typing import Any, TextIO

from ..cards import Detail, by_label
from ..shoe import Shoe, pool, settles
from .fields import Field, Form, fields_of, spelled_rows
from .model import Document, Style

_NUMBER = re.compile(r"[-+]?(\d+[.,]?\d*|[.,]\d+)([eE][-+]?\d+)?%?")


def write_csv(document: Document, style: Style, out: TextIO) -> None:
    def guarded(field: Field) -> Field:
        spell = field.spell
        return field._replace(
            spell=_as_text if spell is str else lambda cell: _as_text(spell(cell) or "")
        )

    table = document.tables[0]
    fields = fields_of(table, document, style.digits)
    fields = [guarded(field) if field.form is Form.LABEL else field for field in fields]
    writer = csv.writer(out, lineterminator="\n")
    writer.writerow([_as_text(field.name) for field in fields])
    writer.writerows(spelled_rows(table, fields))


def _as_text(label: str) -> str:
    """A leading apostrophe keeps a spreadsheet from running a label as a formula."""
    return "'" + label if label[:1] in "=+-@" and label and not _NUMBER.fullmatch(label) else label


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
                key + ("null" if text is None else text if is_bare else quote(text))
                for (key, is_bare), text in zip(keys, row, strict=True)
            ]
            out.write(f"{separator}    {{{', '.join(pairs)}}}")
            separator = ",\n"
        out.write("\n  ]")
    out.write("\n}\n")


def _shoe_object(shoe: Shoe | str) -> dict[str, object]:
    if isinstance(shoe, str) or shoe.infinite:
        return {"description": str(shoe), "cards": None, "counts": None}
    detail = max(each for each in Detail if settles(shoe, each, 0))
    counts = pool(shoe, detail)
    return {"description": str(shoe), "cards": shoe.size, "counts": by_label(detail, counts)}
