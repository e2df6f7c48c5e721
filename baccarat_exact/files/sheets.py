"""This module turns the sheets of an xlsx file into rows. It never evaluates a formula."""

import io
import re
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from itertools import islice, repeat
from typing import Any
from zipfile import ZipFile

from openpyxl import load_workbook
from openpyxl.utils.escape import unescape
from openpyxl.worksheet.cell_range import CellRange

from ..errors import BaccaratError, note, quoted, suggestion
from .cells import MergedText, Row, cell_text, is_total

MAX_BYTES = 100_000_000
MAX_UNPACKED = 1_000_000_000
MAX_ROWS = 1_048_576

_TAG = re.compile(
    rb'<(?:\w+:)?(?:f[ >/]|mergeCell ref="(?P<merged>[A-Z]+\d+:[A-Z]+\d+)'
    rb'|row(?= [^<>]*hidden="[1t])[^<>]*? r="(?P<hidden>\d+))'
)
_CURRENCY = re.compile(
    r"\[\$([^\]-]+)|\[[^\]]*\]|_.|(?<![A-Z])([A-Z]{3})(?![A-Z])|([A-Z]*[$€£¥￥₩₱₹元])"
)


class Workbook:
    """This reads the values that a workbook was saved with, a row at a time."""

    def __init__(self, chunks: Iterator[bytes]) -> None:
        packed = io.BytesIO()
        while packed.tell() <= MAX_BYTES and (chunk := next(chunks, b"")):
            packed.write(chunk)
        too_large = BaccaratError("the workbook is over 100 MB, or 1 GB unpacked; save it as CSV")
        if packed.tell() > MAX_BYTES:
            raise too_large
        with _refusing_damage():
            self._packed, self._archive = packed.getvalue(), ZipFile(packed)
            if sum(part.file_size for part in self._archive.infolist()) > MAX_UNPACKED:
                raise too_large
            self._sheets = self._load(data_only=True)
            parts = [name for name in self._archive.namelist() if name.endswith("workbook.xml")]
            # A program that cannot calculate saves 0 for each formula, and sets this flag.
            self._is_uncalculated = any(
                re.search(rb'fullCalcOnLoad="[1t]', self._archive.read(name)) for name in parts
            )

    def sheet_names(self, wanted: str | None) -> list[str]:
        """Return a list of the sheet names that match `wanted`, or all visible sheets for None."""
        if wanted is None:
            return [name for name, sheet in self._sheets.items() if sheet.sheet_state == "visible"]
        names = [name for name in self._sheets if name.strip().lower() == wanted.strip().lower()]
        if not names:
            advice = suggestion(wanted, self._sheets)
            raise BaccaratError(f"there is no sheet {quoted(wanted)}; {advice}")
        return names

    def preview(self, name: str) -> Iterator[Row]:
        """Yield a sheet's rows for header detection, without checking formulas or hidden rows."""
        rows = enumerate(_cells(self._sheets[name]), 1)
        texts = ((number, list(map(_text, cells))) for number, cells in rows)
        return _spread(texts, self._scan(name)[0])

    def rows(self, name: str, hidden_rows: str | None) -> Iterator[Row]:
        """Yield a sheet's rows.

        A hidden row with content is refused unless `hidden_rows` is "read" or "skip".
        """
        merged, hidden, has_formulas = self._scan(name)
        skipped = 0
        for number, cells in _spread(self._calculated(name, has_formulas), merged):
            if number not in hidden or hidden_rows == "read" or not any(cells):
                yield number, cells
            elif hidden_rows == "skip":
                skipped += 1
            else:
                raise BaccaratError(
                    f'row {number} is hidden; add `hidden_rows="skip"` to leave out the hidden '
                    'rows, or `hidden_rows="read"` to count them'
                )
        if skipped:
            note(f"hidden rows that are left out: {skipped:,}")

    def _load(self, data_only: bool) -> dict[str, Any]:
        with _refusing_damage():
            book = load_workbook(io.BytesIO(self._packed), read_only=True, data_only=data_only)
        return {sheet.title: sheet for sheet in book.worksheets}

    def _scan(self, name: str) -> tuple[list[CellRange], set[int], bool]:
        """Return a sheet's merged ranges, its hidden rows, and whether it has formulas."""
        # openpyxl reports these only if it holds the whole sheet in memory.
        merged, hidden, has_formulas, rest = [], set(), False, b""
        with _refusing_damage(), self._archive.open(self._sheets[name]._worksheet_path) as xml:
            while chunk := xml.read(1 << 20):
                tags, _, rest = (rest[-1000:] + chunk).rpartition(b">")
                for tag in _TAG.finditer(tags + b">"):
                    if tag["merged"]:
                        merged.append(CellRange(tag["merged"].decode()))
                    elif tag["hidden"]:
                        hidden.add(int(tag["hidden"]))
                    else:
                        has_formulas = True
        return merged, hidden, has_formulas

    def _calculated(self, name: str, has_formulas: bool) -> Iterator[Row]:
        """Yield a sheet's rows, using the saved value of each formula.

        A formula with no saved value is refused, except in a row or column of totals.
        """
        formulas = _cells(self._load(data_only=False)[name]) if has_formulas else repeat(())
        rows = zip(_cells(self._sheets[name]), formulas, strict=False)
        total_columns: set[int] = set()
        for number, (saved, written) in enumerate(rows, 1):
            cells = list(map(_text, saved))
            totals = {at for at in range(len(written)) if is_total(cells[at])}
            for at, cell in enumerate(written):
                if cell.data_type == "f" and self._lacks_value(saved[at]):
                    if not totals and at not in total_columns:
                        raise BaccaratError(
                            f"cell {cell.coordinate} is a formula that was never calculated; "
                            "open the file in a spreadsheet program, recalculate it and save it"
                        )
                    cells[at] = ""
            total_columns |= {at for at in totals if any(cells[:at])}
            yield number, cells

    def _lacks_value(self, cell: Any) -> bool:
        if cell.value is None:
            return bool(cell.data_type != "str")  # A formula can come to an empty text.
        return self._is_uncalculated and cell.value == 0


def _cells(sheet: Any) -> Iterator[tuple[Any, ...]]:
    sheet.reset_dimensions()  # Some programs record them wrongly.
    rows = islice(sheet.iter_rows(), MAX_ROWS)
    while True:
        with _refusing_damage():
            block = list(islice(rows, 250))
        if not block:
            return
        yield from block


def _text(cell: Any) -> str:
    """Return a cell's text. A number formatted as money is prefixed with its currency."""
    if isinstance(cell.value, str):
        return cell_text(unescape(cell.value))
    is_number = cell.data_type == "n" and cell.value is not None
    currency = _currency(cell.number_format) if is_number else ""
    text = cell_text(cell.value)
    return f"-{currency}{text[1:]}" if text.startswith("-") else currency + text


@lru_cache(maxsize=256)
def _currency(number_format: str) -> str:
    signs = map("".join, _CURRENCY.findall(number_format.replace("\\", "")))
    sign = next(filter(None, signs), "")
    return f"{sign} " if sign.isalpha() else sign


def _spread(rows: Iterator[Row], merged: list[CellRange]) -> Iterator[Row]:
    """Repeat the text of each merged cell in the cells that it covers."""
    waiting = sorted(merged, key=lambda span: -span.min_row)
    current: list[tuple[CellRange, str]] = []
    for number, cells in rows:
        current = [(span, text) for span, text in current if span.max_row >= number]
        while waiting and waiting[-1].min_row == number:
            span = waiting.pop()
            current.append((span, "".join(cells[span.min_col - 1 : span.min_col])))
        for span, text in current:
            cells += [""] * (span.max_col - len(cells))
            first = span.min_col if number == span.min_row else span.min_col - 1
            cells[first : span.max_col] = [MergedText(text)] * (span.max_col - first)
        yield number, cells


@contextmanager
def _refusing_damage() -> Iterator[None]:
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # They are about styles, which do not matter here.
            yield
    except BaccaratError:
        raise
    except Exception:  # openpyxl has no error class of its own for a damaged file.
        raise BaccaratError("this is not a valid xlsx file; save it again as xlsx or CSV") from None
