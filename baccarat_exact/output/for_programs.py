"""This module writes CSV and JSON row by row, so that a long table is never held in memory."""

import json
import re
from collections.abc import Iterable
from functools import lru_cache
from math import inf
from typing import TextIO

from .fields import Field, FieldType, fields_of, formatted_chunks, formatted_rows
from .model import Document, ShoeSummary, Style

# Some readers, such as Python's `splitlines`, end a line at any of these.
_LINE_ENDS = "\n\r\v\f\x1c\x1d\x1e\x85\u2028\u2029"
_NEEDS_QUOTES = re.compile(f'[,;"\t{_LINE_ENDS}]')
# A spreadsheet that splits the file on semicolons or tabs does not honour our quotes, so it can
# start a cell at any of these breaks. It also takes the full-width signs for = + - and @.
_BREAKS = f";\t{_LINE_ENDS}"
_FORMULA_SIGNS = "-=+@\uff0d\uff1d\uff0b\uff20"
_FORMULA_START = re.compile(f'(^|[{_BREAKS}])(?=(?:"|[^\\S{_BREAKS}])*[{_FORMULA_SIGNS}])')
_JSON_ESCAPES = {ord(sign): f"\\u{ord(sign):04x}" for sign in _LINE_ENDS}
_NUMBER = re.compile(r"[-+]?(\d+([.,]\d*)?|[.,]\d+)([eE][-+]?\d+)?%?")

# These give the text before the first row of JSON, before the others, and after each. A live row
# must end its line at once, so its comma goes at the start of the next line.
_ROWS = "\n    ", ",\n    ", ""
_LIVE_ROWS = "    ", "  , ", "\n"


def write_csv(document: Document, style: Style, out: TextIO) -> None:
    # Only labels can need quotes. The csv module would search every long fraction for a comma.
    def for_csv(field: Field) -> Field:
        if field.type is not FieldType.LABEL:
            return field
        return field._replace(format=lambda cells: _labels(list(field.format(cells))))

    table = document.tables[0]
    fields = list(map(for_csv, fields_of(table, document, style.digits, style.exact)))
    out.write(",".join(_label(field.name) for field in fields) + "\n")
    for chunk in formatted_chunks(table, fields, document.live):
        out.write("\n".join(map(",".join, chunk)) + "\n")


def _labels(texts: list[str]) -> Iterable[str]:
    return texts if "".join(texts).replace(" ", "").isalnum() else map(_label, texts)


@lru_cache(maxsize=1024)
def _label(text: str) -> str:
    """Escape text for a CSV cell, adding an apostrophe before what could be run as a formula."""
    if not _NUMBER.fullmatch(text.strip(" ")):
        text = _FORMULA_START.sub(r"\1'", text)
    return '"' + text.replace('"', '""') + '"' if _NEEDS_QUOTES.search(text) else text


def write_json(document: Document, style: Style, out: TextIO) -> None:
    encode = json.JSONEncoder(ensure_ascii=False).encode

    def quote(value: object) -> str:
        text = encode(value)
        return text if text.isascii() else text.translate(_JSON_ESCAPES)

    out.write(f'{{\n  "shoe": {quote(_shoe_object(document.shoe))},\n')
    out.write(f'  "assumptions": {quote(document.assumptions)}')
    for index, table in enumerate(document.tables):
        out.write(f",\n  {quote(table.name if index else 'rows')}: [")
        fields = fields_of(table, document, style.digits, style.exact)
        # Numbers are written as they were formatted: the json module would cut them to floats.
        keys = [
            (quote(each.name) + ": ", each.type in (FieldType.NUMBER, FieldType.FLAG))
            for each in fields
        ]
        before, between, after = _LIVE_ROWS if document.live else _ROWS
        out.write("\n" if document.live else "")
        for row in formatted_rows(table, fields, document.live):
            pairs = [
                key + ("null" if not text else text if is_bare and text != "inf" else quote(text))
                for (key, is_bare), text in zip(keys, row, strict=True)
            ]
            out.write(f"{before}{{{', '.join(pairs)}}}{after}")
            before = between
        out.write("  ]" if document.live else "\n  ]")
    out.write("\n}\n")


def _shoe_object(shoe: ShoeSummary | str) -> dict[str, object]:
    if isinstance(shoe, str) or shoe.size == inf:
        return {"description": str(shoe), "cards": None, "counts": None}
    return {"description": str(shoe), "cards": shoe.size, "counts": shoe.counts}
