"""This module defines the options that set a result's destination and format."""

import os
import sys
from collections.abc import Sequence
from typing import BinaryIO, NamedTuple

import click

from ..bets.tables import parse_fields
from ..errors import BaccaratError
from ..output.files import FORMATS, check_page_name, format_for, replacing, write
from ..output.model import Document, Style, as_style
from ..output.result import Result, lay_out
from .options import FILE, Decorator, choice, option, option_group


class Output(NamedTuple):
    """This holds the open file that a command's result goes to, and the options for writing it."""

    stream: BinaryIO
    encoding: str
    format: str
    style: Style
    show: str | None
    sort: str | None
    chart: tuple[BinaryIO, str] | None
    """If a chart was asked for, this is its file and its format."""

    def write(
        self,
        result: Result,
        fields: Sequence[str] | None = None,
        live: bool = False,
        chart_show: str | None = None,
    ) -> Document:
        """Write the result, and its chart if one was requested.

        If `live` is set, each row is written as soon as it is computed. `chart_show` is passed to
        `chart` as `show`, to select what is plotted.
        """
        if self.chart:
            from ..pages.charting import chart

            file, format = self.chart
            file.write(chart(result, chart_show).image(format))
        document = lay_out(result, self.style, self.show, self.sort, fields)
        document = document._replace(live=live and self.sort is None)
        write(document, self.format, self.style, self.stream, self.encoding)
        self.stream.flush()
        return document

    def write_toml(self, text: str) -> None:
        if self.format not in ("table", "toml"):
            raise BaccaratError(
                f"a bet's definition is TOML, not {self.format}; print it, or write a .toml file"
            )
        self.stream.write(text.encode())
        self.stream.flush()


def open_output(path: str | None) -> BinaryIO:
    """Open standard output, or a file that replaces `path` only if the command succeeds."""
    if path is None or path == "-":
        return sys.stdout.buffer
    return click.get_current_context().with_resource(replacing(path))


def open_page(path: str | None) -> BinaryIO:
    """Open the destination of a web page. A terminal, or a file not named .html, is an error."""
    check_page_name(path or "")
    if path is None and sys.stdout.isatty():
        raise BaccaratError("this is a web page, which a terminal cannot show; add -o FILE.html")
    return open_output(path)


def _output(
    format: str | None,
    path: str | None,
    digits: str | None,
    exact: bool | None,
    sort: str | None,
    show: str | None = None,
    chart: str | None = None,
) -> Output:
    path = "-" if path is None else path
    format = format or format_for(path)
    if format == "xlsx" and path == "-" and sys.stdout.isatty():
        raise BaccaratError("xlsx cannot be shown in a terminal; add -o FILE.xlsx")
    encoding = sys.stdout.encoding if path == "-" else "utf-8"
    style = as_style(digits, exact)
    # Files are opened and Matplotlib is loaded now, so as to fail before any long work.
    chart_file = None if chart is None else _open_chart(chart, path)
    return Output(open_output(path), encoding, format, style, show, sort, chart_file)


def _open_chart(path: str, output_path: str) -> tuple[BinaryIO, str]:
    from ..pages.charts.drawing import chart_format, load_matplotlib

    if os.path.realpath(path) == os.path.realpath(output_path):
        raise BaccaratError("--chart and --output name the same file; give each its own")
    format, file = chart_format(path), open_output(path)
    load_matplotlib()
    return file, format


path_option = option(
    "-o", "--output", "path", type=FILE, metavar="FILE", help="Write to this file."
)
digits_option = option("--digits", metavar="N", help="The number of decimals.")
exact_option = click.option("--exact", is_flag=True, help="Show the exact fractions too.")
fields_option = click.option(
    "--fields",
    multiple=True,
    callback=lambda context, parameter, names: parse_fields(names) if names else None,
    metavar="NAMES",
    help="The figures to give for each bet, like win,sd, or all.",
)


def output_options(*tables: str, chart: bool = False, toml: bool = False) -> Decorator:
    """Return a decorator that adds output options, such as --format and -o, to a command.

    The command receives their values as one `Output`. `tables` are the choices for --show. Set
    `chart` to add --chart, and `toml` to allow --format toml.
    """
    formats = (*FORMATS, "toml") if toml else FORMATS
    options = [
        option(
            "--format",
            type=choice(*formats),
            help="The format to write.  [default: the one that the ending of -o names, or table]",
        ),
        path_option,
        option(
            "--sort",
            metavar="FIELD",
            help="Sort the rows by a field or heading; -FIELD puts the largest first.",
        ),
        digits_option,
        click.option(
            "--exact/--no-exact",
            default=None,
            help="Add the exact fractions to a table, or leave them out of CSV, JSON and xlsx.",
        ),
    ]
    if tables:
        options.append(
            option(
                "--show",
                type=choice(*tables),
                help="Give only this table. CSV otherwise gets the first.",
            )
        )
    if chart:
        options.append(
            option("--chart", type=FILE, metavar="FILE", help="Also draw a chart, as SVG or PNG.")
        )
    return option_group("output", _output, *options)
