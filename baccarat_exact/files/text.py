"""Opening a file, a stream or standard input, and reading its text as it arrives."""

import codecs
import io
import os
import sys
import time
from collections import deque
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from itertools import chain
from typing import IO, Any, cast

from ..arguments import Source as Source
from ..errors import BaccaratError, located, quoted
from .pipes import has_input

MAX_LINE = 1_000_000

PATIENCE = 0.3
"""The seconds that a live input is given to show more of itself, before it is taken as it is."""

ZIP, OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
"""How a workbook begins."""

_CHUNK = 1 << 16

_NOT_TEXT = "this is not a text file in a known encoding; save it as CSV in UTF-8, or as xlsx"
_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")


def name_of(source: Source) -> str:
    if isinstance(source, str | os.PathLike):
        return "standard input" if source == "-" else os.fspath(source)
    name = getattr(source, "name", None)
    return name if isinstance(name, str) else "the stream"


@contextmanager
def open_text(source: Source) -> Iterator["Text"]:
    """Errors inside are given the file's name."""
    if not isinstance(source, str | os.PathLike) and not hasattr(source, "read"):
        raise BaccaratError(f"{quoted(source)} is not a file; give a path or an open stream")
    with located(name_of(source)), ExitStack() as stack:
        try:
            if source == "-":
                source = getattr(sys.stdin, "buffer", sys.stdin)
            elif isinstance(source, str | os.PathLike):
                source = stack.enter_context(open(source, "rb"))
            if getattr(source, "closed", source is None):
                raise BaccaratError("it is closed; give a path or an open stream")
            yield Text(cast(IO[Any], source))
        except io.UnsupportedOperation:
            raise BaccaratError("it is not open for reading; open it with mode 'rb'") from None
        except UnicodeError:
            raise BaccaratError("it cannot be decoded; open it with mode 'rb'") from None
        except OSError as error:
            reason = (error.strerror or "it cannot be read").lower()
            raise BaccaratError(f"{reason}; check the path of the file") from None


class Text:
    """The characters of a stream, with every line end as "\\n". Iterating gives its lines."""

    def __init__(self, stream: IO[Any]) -> None:
        # Unlike `read`, `read1` returns what a pipe holds without waiting for more.
        read = partial(getattr(stream, "read1", stream.read), _CHUNK)
        start = read()
        while 0 < len(start) < 4 and (more := read()):
            start += more
        self.start = start
        """The first of the input, undecoded, which tells a workbook from text."""
        self.rest: Iterator[Any] = iter(read, start[:0]) if start else iter(())
        self._stream = stream
        self._characters = _characters(chain([start], self.rest), stream)
        self._newlines = io.IncrementalNewlineDecoder(None, translate=True)
        self._lines = deque[str]()
        self.ended = False
        is_binary = start[:4] in (ZIP, OLD_EXCEL)
        self._held = "" if is_binary else self._decoded().removeprefix("\ufeff")
        """The text that follows `_lines`."""

    def peek(self, live: bool = False, beyond: int = 0) -> str:
        """The first `MAX_LINE` characters, which stay unread.

        If `live`, only those that come within `PATIENCE`, though a line and more than `beyond`.
        """
        due = time.monotonic() + PATIENCE
        while len(self._held) < MAX_LINE and not self.ended:
            will_do = live and len(self._held) > beyond and "\n" in self._held
            if will_do and not has_input(self._stream, due - time.monotonic()):
                break
            self._held += self._decoded()
        return self._held[:MAX_LINE]

    def read(self, size: int) -> str:
        """All the text, or more than `size` characters of it."""
        whole = io.StringIO()
        whole.write(self._held)
        while whole.tell() <= size and not self.ended:
            whole.write(self._decoded())
        return whole.getvalue()

    def waiting(self) -> bool:
        """Whether the next line that is not blank has yet to arrive."""
        while not self.ended and not any(map(str.strip, self._lines)):
            if "\n" not in self._held:
                if not has_input(self._stream, 0):
                    return True
                self._held += self._decoded()
            self._part_lines()
        return False

    def __iter__(self) -> Iterator[str]:
        lines = self._lines
        while True:
            self._part_lines()
            while lines:
                yield lines.popleft()
            if not self.ended:
                self._held += self._decoded()
            elif not self._held:
                return

    def _decoded(self) -> str:
        characters = next(self._characters, None)
        self.ended = characters is None
        return self._newlines.decode(characters or "", final=self.ended)

    def _part_lines(self) -> None:
        if "\0" in self._held:
            raise BaccaratError(_NOT_TEXT)
        lines = io.StringIO(self._held).readlines()  # `splitlines` also parts at U+2028.
        if max(map(len, lines), default=0) >= MAX_LINE:
            raise BaccaratError(f"a line is too long; the limit is {MAX_LINE:,} characters")
        is_unfinished = lines and not lines[-1].endswith("\n") and not self.ended
        self._held = lines.pop() if is_unfinished else ""
        self._lines.extend(lines)


def _characters(chunks: Iterator[Any], stream: IO[Any]) -> Iterator[str]:
    """The encoding is asked for at the first chunk that is more than ASCII, however late."""
    for chunk in chunks:
        if isinstance(chunk, str):
            yield chunk
        elif chunk.isascii() and 0 not in chunk:
            yield chunk.decode()
        else:
            from chardet import detect

            if chunk[-1] > 127 and 0 not in chunk:  # It may end inside a character.
                chunk += getattr(stream, "readline", stream.read)(MAX_LINE)
            if not (encoding := detect(chunk, include_encodings=_ENCODINGS)["encoding"]):
                raise BaccaratError(_NOT_TEXT)
            yield from codecs.iterdecode(chain([chunk], chunks), encoding, "replace")
