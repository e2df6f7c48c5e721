"""The options that say where results go, and in what form."""

import os
import sys
from collections.abc import Sequence
from typing import BinaryIO, NamedTuple

import click

from ..bets.tables import parse_fields
from ..errors import BaccaratError
from ..output.files import FORMATS, format_for, replacing, write
from ..output.model import Document, Style, parse_digits
from ..output.result import Result, laid_out
from .options import FILE, Decorator, bundle, choice, option

INPUTS = ("file", "shoe_file", "cards_file", "remove_file", "bet_file", "rules")


class Output(NamedTuple):
    stream: BinaryIO
    encoding: str
    format: str
    style: Style
    show: str | None
    sort: str | None

    def write(
        self, result: Result, fields: Sequence[str] | None = None, live: bool = False
    ) -> Document:
        """If `live`, each row is shown as it is made."""
        document = laid_out(result, self.style, self.show, self.sort, fields)
        document = document._replace(live=live and self.sort is None)
        write(document, self.format, self.style, self.stream, self.encoding)
        self.stream.flush()
        return document


def open_output(path: str | None) -> BinaryIO:
    """Opened now, to fail before any long work, and put in place when the command ends well."""
    if path is None or path == "-":
        return sys.stdout.buffer
    context = click.get_current_context()
    for name in INPUTS:
        value = context.params.get(name) or ()
        for source in [value] if isinstance(value, str) else value:
            if os.path.isfile(source) and os.path.exists(path) and os.path.samefile(source, path):
                raise BaccaratError(f"{path} is also an input; write to another file")
    return context.with_resource(replacing(path))


def open_page(path: str | None, refusal: str) -> BinaryIO:
    """The same for HTML, which belongs neither in a terminal nor under another ending."""
    ending = os.path.splitext(path or "")[1].lower()
    if ending not in ("", ".html", ".htm") or (path is None and sys.stdout.isatty()):
        raise BaccaratError(refusal)
    return open_output(path)


def _output(
    format: str | None,
    path: str | None,
    digits: int | None,
    exact: bool,
    sort: str | None,
    show: str | None = None,
) -> Output:
    path = "-" if path is None else path
    format = format or format_for(path)
    if format == "xlsx" and path == "-" and sys.stdout.isatty():
        raise BaccaratError("xlsx cannot be shown in a terminal; add -o FILE.xlsx")
    encoding = sys.stdout.encoding if path == "-" else "utf-8"
    return Output(open_output(path), encoding, format, Style(digits, exact), show, sort)


path_option = option("-o", "--output", "path", type=FILE, metavar="FILE", help="Write to a file.")
digits_option = option("--digits", parse=parse_digits, metavar="N", help="Decimals shown.")
exact_option = click.option(
    "--exact", is_flag=True, help="Show fractions too, in the formats for reading."
)


def _fields(fields: tuple[str, ...]) -> list[str] | None:
    return parse_fields(fields) if fields else None


fields_option = bundle(
    "fields",
    _fields,
    click.option(
        "--fields", multiple=True, metavar="NAMES", help="Figures of odds, like win,sd, or all."
    ),
)


def output_options(*tables: str) -> Decorator:
    """`tables` are the names that --show offers, for a command that has several."""
    show = option("--show", type=choice(*tables), help="Give this table alone. CSV holds only one.")
    return bundle(
        "output",
        _output,
        *([show] if tables else []),
        option(
            "--format", type=choice(*FORMATS), help="[default: by the file's ending, else table]"
        ),
        path_option,
        option("--sort", metavar="FIELD", help="Order the rows; -FIELD puts the largest first."),
        digits_option,
        exact_option,
    )
