"""The sheets of an xlsx file, as rows of text."""

import io
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from itertools import islice
from typing import Any

from openpyxl import load_workbook

from ..errors import BaccaratError

MAX_BYTES = 100_000_000
MAX_UNPACKED = 1_000_000_000
MAX_ROWS = 1_048_576


def sheets(chunks: Iterator[bytes]) -> dict[str, Iterator[tuple[int, list[str]]]]:
    packed = bytearray()
    while len(packed) <= MAX_BYTES and (chunk := next(chunks, b"")):
        packed += chunk
    with _guarded():
        if len(packed) > MAX_BYTES or _unpacked_size(packed) > MAX_UNPACKED:
            raise BaccaratError("the workbook is past 100 MB, or 1 GB unpacked; save it as CSV")
        book = load_workbook(io.BytesIO(packed), read_only=True, data_only=True)
        return {
            each.title: _rows(each) for each in book.worksheets if each.sheet_state == "visible"
        }


def _unpacked_size(packed: bytearray) -> int:
    return sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(packed)).infolist())


def _rows(sheet: Any) -> Iterator[tuple[int, list[str]]]:
    sheet.reset_dimensions()  # Some programs record them wrongly.
    rows = enumerate(islice(sheet.iter_rows(values_only=True), MAX_ROWS), 1)
    while True:
        with _guarded():
            block = list(islice(rows, 1_000))
        if not block:
            return
        yield from ((number, list(map(_text, cells))) for number, cells in block)


def _text(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        value = int(value)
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
