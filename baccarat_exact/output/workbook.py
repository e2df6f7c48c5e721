"""xlsx: a sheet for each table, with whatever a spreadsheet would round kept as text."""

import io
import re
from datetime import datetime
from typing import IO, Any
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from openpyxl import Workbook
from openpyxl.styles import Font
from openpyxl.utils import get_column_letter
from openpyxl.writer.excel import ExcelWriter

from ..errors import BaccaratError, note
from .fields import Form, fields_of, spelled_rows
from .for_readers import heading_lines, limited, printable
from .model import Document, Style

DIGITS_OF_A_CELL = 15
MAX_CELL = 32_767
MAX_COLUMNS = 16_384


class _TooLong(str):
    """A number with more of the digits that were asked for than a spreadsheet would keep."""


def write_xlsx(document: Document, style: Style, out: IO[bytes]) -> None:
    book = Workbook()
    book.remove(book.worksheets[0])
    for table in document.tables:
        fields = fields_of(table, document, style.digits)
        if len(fields) > MAX_COLUMNS:
            raise BaccaratError(
                f'a sheet of xlsx holds at most {MAX_COLUMNS:,} columns; use `format="csv"` or json'
            )
        rows = [
            [_value(field.form, text, style) for field, text in zip(fields, row, strict=True)]
            for row in spelled_rows(limited(table), fields)
        ]
        if any(isinstance(value, _TooLong) for row in rows for value in row):
            note(f"a spreadsheet keeps {DIGITS_OF_A_CELL} digits, so longer decimals are text")
        sheet = _fill(book.create_sheet(table.name), [[field.name for field in fields], *rows])
        sheet.freeze_panes = "A2"
    _fill(book.create_sheet("about"), [[document.title], *map(list, heading_lines(document))])
    out.write(_undated(book))  # A zip file that meets a closed pipe fails again as it is dropped.


def _undated(book: Workbook) -> bytes:
    """With a zip file's earliest date, so that the same figures give the same bytes."""
    book.properties.created = book.properties.modified = datetime(1980, 1, 1)
    dated, whole = io.BytesIO(), io.BytesIO()
    ExcelWriter(book, ZipFile(dated, "w")).save()
    with ZipFile(dated) as parts, ZipFile(whole, "w") as archive:
        for name in parts.namelist():
            archive.writestr(ZipInfo(name), parts.read(name), ZIP_DEFLATED)
    return whole.getvalue()


def _value(form: Form, text: str, style: Style) -> object:
    if len(text) > MAX_CELL:  # openpyxl would cut it short in silence.
        raise BaccaratError(
            f'a cell of xlsx holds at most {MAX_CELL:,} characters; use `format="csv"` or json'
        )
    if text in ("", "inf") or form is Form.TEXT:
        return text or None
    if form is Form.FLAG:
        return text == "true"
    if re.fullmatch(r"0|-?[1-9][0-9]{0,14}", text):
        return int(text)
    if form is not Form.NUMBER:
        return text
    if style.digits is not None and len(re.sub(r"\D", "", text).strip("0")) > DIGITS_OF_A_CELL:
        return _TooLong(text)
    return float(text)


def _fill(sheet: Any, rows: list[list[Any]]) -> Any:
    widths: dict[int, int] = {}
    for row, values in enumerate(rows, 1):
        for column, value in enumerate(values, 1):
            cell = sheet.cell(row, column, printable(value) if isinstance(value, str) else value)
            if isinstance(value, str):
                cell.data_type, cell.number_format = "s", "@"  # never a formula or a date
            if row == 1:
                cell.font = Font(bold=True)
            widths[column] = max(widths.get(column, 0), len(str(value)))
    for column, width in widths.items():
        sheet.column_dimensions[get_column_letter(column)].width = min(width, 60) + 3
    return sheet
