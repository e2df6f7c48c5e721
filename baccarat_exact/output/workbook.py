"""This module writes xlsx, with a sheet per table. Numbers too long for Excel become text."""

import io
import re
from collections.abc import Container
from datetime import datetime
from typing import IO, Any
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from openpyxl import Workbook
from openpyxl.styles import Alignment, Font
from openpyxl.utils import get_column_letter
from openpyxl.writer.excel import ExcelWriter

from ..errors import BaccaratError, note
from .fields import FieldType, fields_of, formatted_rows
from .for_readers import USE_CSV, heading_lines, printable, with_rows_read
from .model import Document, Style, Table

DIGITS_OF_A_CELL = 15
MAX_CELL = 32_767
MAX_COLUMNS = 16_384
WIDEST_COLUMN = 100


class _LongDecimal(str):
    """This is a number with more digits than a spreadsheet keeps, so it is stored as text."""


def write_xlsx(document: Document, style: Style, out: IO[bytes]) -> None:
    book = Workbook()
    book.remove(book.worksheets[0])
    for table in document.tables:
        _add_table(book.create_sheet(table.name), table, document, style)
    _fill(book.create_sheet("about"), [[document.title], *map(list, heading_lines(document))])
    # The zip file is made in memory, since one that meets a closed pipe fails again when dropped.
    out.write(_reproducible_bytes(book))


def _add_table(sheet: Any, table: Table, document: Document, style: Style) -> None:
    fields = fields_of(table, document, style.digits, style.exact)
    if len(fields) > MAX_COLUMNS:
        raise BaccaratError(f"a sheet of xlsx holds at most {MAX_COLUMNS:,} columns; {USE_CSV}")
    rows = [
        [_excel_value(field.type, text, style) for field, text in zip(fields, row, strict=True)]
        for row in formatted_rows(with_rows_read(table), fields)
    ]
    if any(isinstance(value, _LongDecimal) for row in rows for value in row):
        note(f"a spreadsheet keeps {DIGITS_OF_A_CELL} digits, so longer decimals are text")
    percentages = {number for number, field in enumerate(fields, 1) if field.percent}
    _fill(sheet, [[field.name for field in fields], *rows], percentages)
    sheet.freeze_panes = "A2"


def _excel_value(field_type: FieldType, text: str, style: Style) -> object:
    if len(text) > MAX_CELL:  # openpyxl would cut it short in silence.
        raise BaccaratError(f"a cell of xlsx holds at most {MAX_CELL:,} characters; {USE_CSV}")
    if text in ("", "inf") or field_type is FieldType.TEXT:
        return text or None
    if field_type is FieldType.FLAG:
        return text == "true"
    if re.fullmatch(r"0|-?[1-9][0-9]{0,14}", text):
        return int(text)
    if field_type is not FieldType.NUMBER:
        return text
    if style.digits is not None and len(re.sub(r"\D", "", text).strip("0")) > DIGITS_OF_A_CELL:
        return _LongDecimal(text)
    return float(text)


def _fill(sheet: Any, rows: list[list[Any]], percentages: Container[int] = ()) -> None:
    """Write rows to a worksheet.

    `percentages` holds the numbers of the columns to format as percentages, counting from 1.
    """
    widths: dict[int, int] = {}
    for row, values in enumerate(rows, 1):
        for column, value in enumerate(values, 1):
            cell = sheet.cell(row, column, printable(value) if isinstance(value, str) else value)
            shown = str(value)
            if isinstance(value, str):
                cell.data_type, cell.number_format = "s", "@"  # never a formula or a date
            elif column in percentages:
                cell.number_format, shown = "0.0000%", f"{value or 0:.4%}"
            if row == 1:
                cell.font = Font(bold=True)
            if len(shown) > WIDEST_COLUMN:
                cell.alignment = Alignment(wrap_text=True)
            widths[column] = max(widths.get(column, 0), len(shown))
    for column, width in widths.items():
        sheet.column_dimensions[get_column_letter(column)].width = min(width, WIDEST_COLUMN) + 3


def _reproducible_bytes(book: Workbook) -> bytes:
    """Return a workbook as xlsx bytes, with a fixed date so that every run gives the same file."""
    book.properties.created = book.properties.modified = datetime(1980, 1, 1)
    dated, whole = io.BytesIO(), io.BytesIO()
    ExcelWriter(book, ZipFile(dated, "w")).save()
    with ZipFile(dated) as parts, ZipFile(whole, "w") as archive:
        for name in parts.namelist():
            archive.writestr(ZipInfo(name), parts.read(name), ZIP_DEFLATED)
    return whole.getvalue()
