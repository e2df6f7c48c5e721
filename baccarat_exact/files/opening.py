"""This module opens a user's file, and turns its bytes into lines of text as they arrive."""

import codecs
import io
import os
import re
import stat
import sys
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from itertools import chain
from typing import IO, Any

from ..arguments import Source
from ..errors import BaccaratError, located
from ..output.files import protect
from .cells import simplify

MAX_TEXT = 50_000_000
"""One line, or a JSON file, may have this many characters."""

CHUNK = 1 << 16
ENCODINGS = (
    *("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *("cp1252", "gb18030", "cp950"),
)
NOT_TEXT = "this is not text in a known encoding; save it as CSV in UTF-8, or as xlsx"


def source_name(source: object) -> str:
    """Return the name by which messages refer to this file, stream or DataFrame."""
    if isinstance(source, str | os.PathLike):
        return "standard input" if source == "-" else os.fspath(source)
    if hasattr(source, "columns"):
        return "the DataFrame"
    name = getattr(source, "name", None)
    return name if isinstance(name, str) else "the stream"


@contextmanager
def open_file(
    source: Source, is_known: Callable[[str], object] = lambda text: False
) -> Iterator["InputFile"]:
    """Open a path, a stream or "-" (standard input) as an `InputFile`.

    Errors raised in the `with` block are prefixed with the file's name. `is_known` recognises words
    expected in the file, which helps to detect the encoding.
    """
    with located(source_name(source)), ExitStack() as stack:
        try:
            stream: Any = getattr(sys.stdin, "buffer", sys.stdin) if source == "-" else source
            if isinstance(stream, str | os.PathLike):
                stream = stack.enter_context(open(stream, "rb"))
            if stream is None or getattr(stream, "closed", False):
                raise BaccaratError("it is closed; give a path or an open stream")
            protect(stream)
            yield InputFile(stream, is_known)
        except UnicodeError:
            raise BaccaratError(NOT_TEXT) from None
        except io.UnsupportedOperation:
            raise BaccaratError("it is not open for reading; open it with mode 'rb'") from None
        except OSError as error:
            reason = (error.strerror or "it cannot be read").lower()
            raise BaccaratError(f"{reason}; check the path of the file") from None


class InputFile:
    """This is an open file. A loop over it gives lines of text, and `chunks` gives its bytes."""

    def __init__(self, stream: IO[Any], is_known: Callable[[str], object]) -> None:
        # Unlike `read`, `read1` returns what a pipe holds without waiting for more.
        read = partial(getattr(stream, "read1", stream.read), CHUNK)
        start = read()
        while 0 < len(start) < 4 and start[-1] != ord("\n") and (more := read()):
            start += more
        self.is_workbook = start[:4] in (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
        self.chunks: Iterator[Any] = chain([start], iter(read, start[:0]) if start else ())
        self._stream = stream
        self._text = _decode(self.chunks, stream, is_known)
        self._newlines = io.IncrementalNewlineDecoder(None, translate=True)
        self._lines = deque[str]()
        self._unfinished = io.StringIO()
        self._has_ended = False
        self.is_live = False
        """Unless this is set, the file is waited for and never counts as paused."""
        if not self.is_workbook:
            self._read_more()

    def __iter__(self) -> Iterator[str]:
        lines = self._lines
        while lines or not self._has_ended:
            while lines:
                yield lines.popleft()
            if not self._has_ended:
                self._read_more()

    def read(self, limit: int) -> str:
        """Return the rest of the text, but stop soon after `limit` characters."""
        text = io.StringIO()
        for line in self:
            text.write(line)
            if text.tell() > limit:
                break
        return text.getvalue()

    def peek(self) -> str:
        """Return the next line that is not blank, and leave it unread."""
        while not self._has_ended and not any(map(str.strip, self._lines)):
            self._read_more()
        return next(filter(str.strip, self._lines), "")

    def unread(self, lines: list[str]) -> None:
        self._lines.extendleft(reversed(lines))

    def is_paused(self) -> bool:
        """Return whether reading the next non-blank line of live input would block."""
        while self.is_live and not self._has_ended and not any(map(str.strip, self._lines)):
            if not _has_input(self._stream):
                return True
            self._read_more()
        return False

    def _read_more(self) -> None:
        chunk = next(self._text, None)
        self._has_ended = chunk is None
        text = self._newlines.decode(chunk or "", final=self._has_ended).replace("\ufeff", "")
        if "\0" in text:
            raise BaccaratError(NOT_TEXT)
        end = len(text) if self._has_ended else text.rfind("\n") + 1
        if end or self._has_ended:
            self._lines.extend(io.StringIO(self._unfinished.getvalue() + text[:end]))
            self._unfinished = io.StringIO()
        self._unfinished.write(text[end:])
        if self._unfinished.tell() > MAX_TEXT:
            raise BaccaratError(f"a line is too long; the limit is {MAX_TEXT:,} characters")


def _decode(
    chunks: Iterator[Any], stream: IO[Any], is_known: Callable[[str], object]
) -> Iterator[str]:
    """Yield the chunks as text, detecting the encoding from the first non-ASCII chunk."""
    for chunk in chunks:
        if isinstance(chunk, str):
            yield chunk
        elif chunk.isascii() and 0 not in chunk:
            yield chunk.decode()
        else:
            if chunk[-1] > 127 and 0 not in chunk:  # The chunk may end inside a character.
                chunk += stream.readline(CHUNK)
            yield from codecs.iterdecode(chain([chunk], chunks), _encoding_of(chunk, is_known))


def _encoding_of(chunk: bytes, is_known: Callable[[str], object]) -> str:
    """Return the text encoding of a chunk of bytes, normally as detected by chardet.

    A Chinese encoding is chosen instead if it produces a word that `is_known` accepts and the
    detected encoding does not.
    """
    from chardet import detect

    # Cards and counts say nothing of the encoding, and would drown the few words that do.
    cells = [cell for cell in re.split(rb"[,;|\t\n]", chunk) if not cell.isascii()]
    sample = chunk if 0 in chunk else b" ".join(cells)
    detected = detect(sample, include_encodings=ENCODINGS)["encoding"] or "utf-8"

    # A heading of two characters, such as 靴号, is valid in several encodings.
    for encoding in (detected, "gb18030", "cp950"):
        words = (simplify(cell.decode(encoding, "replace")) for cell in cells[:20])
        if any(is_known(word) for word in words if not word.isascii()):
            return encoding
    return detected


def _has_input(stream: IO[Any]) -> bool:
    """Return whether the stream can be read without blocking."""
    if not isinstance(stream, io.BufferedReader | io.FileIO):
        return True
    try:
        descriptor = stream.fileno()
        if stat.S_ISREG(os.fstat(descriptor).st_mode):
            return True
        if sys.platform == "win32":
            import _winapi
            import msvcrt

            handle = msvcrt.get_osfhandle(descriptor)
            return not os.isatty(descriptor) and bool(_winapi.PeekNamedPipe(handle, 0)[0])
        import select

        return bool(select.select([descriptor], [], [], 0)[0])
    except (OSError, ValueError):  # The pipe has ended, or the stream has no descriptor.
        return True
