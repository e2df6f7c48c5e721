"""Opening a file or standard input, and finding its encoding."""

import codecs
import io
import os
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from itertools import chain
from typing import IO, Any, BinaryIO, cast

from ..errors import BaccaratError, located

Source = str | os.PathLike[str]
"""A path, or "-" for standard input."""

MAX_LINE = 1_000_000

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def _as_windows(error: UnicodeError) -> tuple[str, int]:
    # Deciding byte by byte lets a long file be read once, from start to end.
    bad = cast(UnicodeDecodeError, error)
    return bad.object[bad.start : bad.end].decode("cp1252", "replace"), bad.end


codecs.register_error("baccarat-windows", _as_windows)


def name_of(source: Source) -> str:
    return "standard input" if source == "-" else os.fspath(source)


@contextmanager
def open_bytes(source: Source) -> Iterator[io.BufferedReader]:
    """Errors inside are given the file's name."""
    stream: io.BufferedReader[Any]
    with located(name_of(source)), ExitStack() as stack:
        try:
            if source == "-":
                stream = io.BufferedReader(_Borrowed(sys.stdin.buffer))
            else:
                stream = stack.enter_context(open(source, "rb"))
            yield stream
        except OSError as error:
            reason = (error.strerror or "it cannot be read").lower()
            raise BaccaratError(f"{reason}; check the path of the file") from None


class _Borrowed(io.RawIOBase):
    """Standard input, made safe to peek into and to close."""

    def __init__(self, stream: BinaryIO) -> None:
        self.stream = stream

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: "memoryview") -> int:  # type: ignore[override]
        data = self.stream.read(len(buffer))
        buffer[: len(data)] = data
        return len(data)


def decoded(stream: io.BufferedReader) -> IO[str]:
    """UTF-8, UTF-16 or UTF-32, with or without a mark; what is not UTF-8 is Windows-1252."""
    start = stream.peek(4)[:512]
    encoding = next((name for mark, name in _MARKS if start.startswith(mark)), None)
    if not encoding and 0 < len(start) <= 4 * start.count(0):
        encoding = "utf-16-le" if start[1::2].count(0) > start[::2].count(0) else "utf-16-be"
    errors = "replace" if encoding else "baccarat-windows"
    return io.TextIOWrapper(stream, encoding or "utf-8-sig", errors, newline=None)


def lines_of(start: str, rest: IO[str]) -> Iterator[str]:
    """The lines of a text whose start has been read already."""
    read_line = partial(rest.readline, MAX_LINE)
    for line in chain((start + read_line()).splitlines(keepends=True), iter(read_line, "")):
        if "\0" in line:
            raise BaccaratError("this is not a text file; save it as CSV or xlsx")
        if len(line) >= MAX_LINE:
            raise BaccaratError(f"a line is too long; the limit is {MAX_LINE:,} characters")
        yield line
