"""The sheets of an xlsx file, as rows of text."""

import io
import re
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from itertools import islice, repeat
from typing import Any
from zipfile import ZipFile

from openpyxl import load_workbook
from openpyxl.utils.escape import unescape

from ..errors import BaccaratError, note, quoted, suggestion
from .merged import as_shown, marks_in
from .rows import Row, names_total

MAX_BYTES = 100_000_000
MAX_UNPACKED = 1_000_000_000
MAX_ROWS = 1_048_576


class Workbook:
    """The values that a workbook was saved with. Its formulas are never worked out."""

    def __init__(self, chunks: Iterator[bytes]) -> None:
        packed = io.BytesIO()
        while packed.tell() <= MAX_BYTES and (chunk := next(chunks, b"")):
            packed.write(chunk)
        with _guarded():
            archive = ZipFile(packed) if packed.tell() <= MAX_BYTES else None
            if not archive or sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED:
                raise BaccaratError("the workbook is past 100 MB, or 1 GB unpacked; save it as CSV")
            self._values = _sheets(packed, data_only=True)
            parts = [name for name in archive.namelist() if name.endswith("workbook.xml")]
            # Programs that cannot calculate save 0 for each formula, and leave it to the reader.
            self._zeros_are_stand_ins = any(
                re.search(rb'fullCalcOnLoad="[1t]', archive.read(name)) for name in parts
            )
            # The reader that streams knows nothing of these, so they are looked up in the XML.
            self._marks = {
                name: marks_in(archive.open(sheet._worksheet_path))
                for name, sheet in self._values.items()
            }
            has_formulas = any(marks.has_formulas for marks in self._marks.values())
            self._formulas = _sheets(packed, data_only=False) if has_formulas else {}
        self.visible = [
            name for name, each in self._values.items() if each.sheet_state == "visible"
        ]
        if not self.visible:
            raise BaccaratError("the workbook shows no sheet of cells; save it again as CSV")

    def preview(self, name: str) -> Iterator[Row]:
        """The rows, with 0 for a formula that has no value, to tell what the sheet holds."""
        rows = ((number, cells) for number, cells, _ in self._cells(name))
        return as_shown(rows, self._marks[name].merged)

    def rows(self, name: str) -> Iterator[Row]:
        marks = self._marks[name := self._named(name)]
        if marks.hidden:
            note(f"what is hidden is read too ({marks.hidden}); delete it if it is not meant")
        return as_shown(self._calculated(name), marks.merged)

    def _calculated(self, name: str) -> Iterator[Row]:
        """A formula with no value is refused, unless it is only a total."""
        total_columns: set[int] = set()
        is_noted = False
        for number, cells, uncalculated in self._cells(name):
            if self._formulas:
                total_columns |= {at for at, cell in enumerate(cells) if names_total(cell)}
            for at, place in uncalculated.items():
                label = next(filter(None, cells[:at]), "")
                if not names_total(label) and not (label and at in total_columns - {0}):
                    raise BaccaratError(
                        f"cell {place} is a formula that was never calculated; "
                        "open the file in a spreadsheet program, recalculate it and save it"
                    )
                if not is_noted:
                    note(f"totals that were never calculated, as in cell {place}, are not checked")
                cells[at], is_noted = "", True
            yield number, cells

    def _named(self, wanted: str) -> str:
        alike = [name for name in self._values if name.strip().lower() == wanted.strip().lower()]
        if not alike:
            raise BaccaratError(
                f"there is no sheet {quoted(wanted)}; {suggestion(wanted, self._values)}"
            )
        return wanted if wanted in alike else alike[0]

    def _cells(self, name: str) -> Iterator[tuple[int, list[str], dict[int, str]]]:
        """Each row's number and text, and the names of its uncalculated cells by column."""
        formulas = _rows(self._formulas[name]) if self._formulas else repeat(())
        rows = zip(_rows(self._values[name]), formulas, strict=False)
        for number, (saved, written) in enumerate(rows, 1):
            uncalculated = {
                at: cell.coordinate
                for at, cell in enumerate(written)
                if cell.data_type == "f" and self._has_no_value(saved[at])
            }
            cells = ["0" if at in uncalculated else _text(x.value) for at, x in enumerate(saved)]
            yield number, cells, uncalculated

    def _has_no_value(self, cell: Any) -> bool:
        if cell.value is None:
            return bool(cell.data_type != "str")  # A formula can come to an empty text.
        return self._zeros_are_stand_ins and cell.value == 0


def _sheets(packed: io.BytesIO, data_only: bool) -> dict[str, Any]:
    book = load_workbook(io.BytesIO(packed.getvalue()), read_only=True, data_only=data_only)
    return {sheet.title: sheet for sheet in book.worksheets}


def _rows(sheet: Any) -> Iterator[tuple[Any, ...]]:
    sheet.reset_dimensions()  # Some programs record them wrongly.
    rows = islice(sheet.iter_rows(), MAX_ROWS)
    while True:
        with _guarded():
            block = list(islice(rows, 250))
        if not block:
            return
        yield from block


def _text(value: object) -> str:
    if isinstance(value, float):
        value = float(f"{value:.15g}")  # A spreadsheet shows 28.999999999999996 as 29.
        value = int(value) if value.is_integer() else value
    if isinstance(value, str) and "_x" in value:  # such as _x000D_, or half a character
        return unescape(value).encode(errors="replace").decode()
    if isinstance(value, datetime):
        # With slashes, cards that a spreadsheet took for a date are refused, not misread.
        return f"{value:%Y/%m/%d %H:%M:%S}".removesuffix(" 00:00:00")
    return "" if value is None else str(value)


@contextmanager
def _guarded() -> Iterator[None]:
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # about styles and extensions, which are not read
            yield
    except BaccaratError:
        raise
    except Exception:  # openpyxl has no error class of its own for a damaged file.
        raise BaccaratError("this is not a sound xlsx file; save it again as xlsx or CSV") from None
