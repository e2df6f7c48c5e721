"""This module writes a result in a chosen format, and never leaves a file half written."""

import io
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import IO, Any, BinaryIO, TextIO, cast

from ..errors import BaccaratError
from .model import Document, Style

FORMATS = ("table", "csv", "json", "markdown", "latex", "xlsx")
ENDINGS = {
    "": "table",
    ".txt": "table",
    ".toml": "toml",
    ".csv": "csv",
    ".json": "json",
    ".md": "markdown",
    ".markdown": "markdown",
    ".tex": "latex",
    ".xlsx": "xlsx",
}

FileIdentity = tuple[int, int, int]
files_read: set[FileIdentity] = set()
_outputs: set[FileIdentity | None] = set()


def format_for(path: str) -> str:
    ending = os.path.splitext(path)[1].lower()
    if ending in (".html", ".htm"):
        raise BaccaratError(
            f"{path}: only 'report' and 'calculator' make web pages; for a table use .md or .xlsx"
        )
    if ending not in ENDINGS:
        raise BaccaratError(
            f"{path}: the ending {ending} names no format; "
            "use .csv, .xlsx, .json, .md, .tex or .txt, or give `format`"
        )
    return ENDINGS[ending]


def check_page_name(path: str) -> None:
    """Raise an error if a web page's file name has an extension other than .html or .htm."""
    if os.path.splitext(path)[1].lower() not in ("", ".html", ".htm"):
        raise BaccaratError(f"{path}: this is a web page; use .html, and print the page for a PDF")


@contextmanager
def any_number_of_digits() -> Iterator[None]:
    """Lift Python's limit of 4,300 digits on printing an integer, inside a `with` block."""
    limit = sys.get_int_max_str_digits()
    sys.set_int_max_str_digits(0)
    try:
        yield
    finally:
        sys.set_int_max_str_digits(limit)


@any_number_of_digits()
def write(
    document: Document, format: str, style: Style, out: IO[Any], encoding: str = "utf-8"
) -> None:
    """Write `document` in the given `format` to `out`, which is a text or binary stream.

    On a binary stream, the plain-text "table" format uses `encoding`, so that it can match the
    console. The other text formats always use UTF-8.
    """
    if format == "toml":
        raise BaccaratError("only a bet or the drawing rules can be TOML; use .csv, .xlsx or .txt")
    if format == "xlsx":
        from .workbook import write_xlsx

        write_xlsx(document, style, out)
        return
    if format in ("csv", "json"):
        from .for_programs import write_csv, write_json

        writer = write_csv if format == "csv" else write_json
    elif format == "latex":
        from .latex import write_latex

        writer = write_latex
    else:
        from .for_readers import write_markdown, write_text

        writer = write_text if format == "table" else write_markdown
    if hasattr(out, "encoding"):
        writer(document, style, cast(TextIO, out))
        return
    encoding = encoding if format == "table" else "utf-8"
    text = io.TextIOWrapper(out, encoding, "backslashreplace", "\n", line_buffering=document.live)
    try:
        writer(document, style, text)
    finally:
        text.detach()


def protect(file: IO[Any]) -> None:
    """Register an open file as an input, so that later output cannot overwrite the file."""
    try:
        identity = _identity(file.fileno())
    except (AttributeError, OSError):  # It is held in memory.
        return
    if identity in _outputs:
        raise BaccaratError("this input is also the output; write to another file")
    if identity:
        files_read.add(identity)


def _identity(file: int | str | os.PathLike[str]) -> FileIdentity | None:
    """Return a key that identifies a file regardless of the path used to reach it.

    Return None if `file` is not a regular file.
    """
    if not os.path.isfile(file):
        return None
    status = os.stat(file)
    # A system gives a deleted file's number to a new one, which the time tells apart.
    return status.st_dev, status.st_ino, status.st_mtime_ns


@contextmanager
def replacing(path: str | os.PathLike[str]) -> Iterator[BinaryIO]:
    """Open a temporary file that replaces `path` when the `with` block ends without an error."""
    identity = _identity(path)
    if identity in files_read:
        raise BaccaratError(f"{os.fspath(path)} is also an input; write to another file")
    if identity:
        _outputs.add(identity)
    target = os.path.realpath(path)
    partial = os.path.join(os.path.dirname(target), f".{os.urandom(8).hex()}.partial")
    try:
        if os.path.exists(path) and not os.path.isfile(path):  # a pipe or a device
            with open(path, "wb") as file:
                yield file
            return
        if os.fspath(path).endswith(os.sep):
            raise IsADirectoryError(0, "that names a folder")
        if os.path.exists(target) and not os.access(target, os.W_OK):
            raise PermissionError(0, "the file is read-only")
        with open(partial, "xb") as file:
            if os.path.exists(target):
                os.chmod(partial, os.stat(target).st_mode)
            yield file
        os.replace(partial, target)
    except BrokenPipeError:
        raise
    except OSError as error:
        reason = (error.strerror or "it failed").lower()
        # If our own file could be made beside it, then the folder is not at fault.
        is_held = isinstance(error, PermissionError) and os.path.exists(partial)
        fix = "choose a file in a folder you can write to"
        fix = "if Excel or another program has it open, close it there" if is_held else fix
        raise BaccaratError(f"cannot write {os.fspath(path)}: {reason}; {fix}") from None
    finally:
        _outputs.discard(identity)
        with suppress(OSError):
            os.remove(partial)
