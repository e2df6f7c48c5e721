"""The option that also draws a result."""

import os
from collections.abc import Callable

import click

from ..errors import BaccaratError
from ..pages.charts.drawing import Chart, chart_format, load_matplotlib
from .options import FILE, Decorator, bundle, option
from .output_options import open_output

Drawn = Callable[[Chart], object]
"""Writes a chart to the file that was named."""


def _chart(chart: str | None) -> Drawn | None:
    """Whatever is wrong with the file, or missing for drawing, is found before any long work."""
    if chart is None:
        return None
    path = click.get_current_context().params["path"]
    if path and os.path.realpath(path) == os.path.realpath(chart):
        raise BaccaratError("--chart and --output name the same file; give each its own")
    format, file = chart_format(chart), open_output(chart)
    load_matplotlib()
    return lambda drawn: file.write(drawn.image(format))


def chart_option(help: str) -> Decorator:
    return bundle("chart", _chart, option("--chart", type=FILE, metavar="FILE", help=help))
