"""This module holds what all charts share: the heading, the style, and saving as SVG or PNG."""

import io
import os
import sys
import textwrap
import warnings
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from typing import TYPE_CHECKING
from unicodedata import east_asian_width

from ...bets.bet import Bet
from ...bets.tables import bet_name
from ...errors import BaccaratError, missing_extra, note
from ...output.files import replacing
from ...output.for_readers import heading_lines, printable
from ...output.model import Document

if TYPE_CHECKING:
    from matplotlib.axes import Axes

BETTOR, HOUSE, INK, GREY = "#1b6f8a", "#c2622d", "#333333", "#6b6b6b"
MINUS = "\N{MINUS SIGN}"

_STYLE = {
    "font.size": 8,
    "savefig.dpi": 200,
    "svg.fonttype": "none",  # The viewer then supplies the characters that our font lacks.
    "svg.hashsalt": "baccarat-exact",  # With no date either, the same chart gives the same bytes.
    "text.parse_math": False,  # A user's label may hold dollar signs.
}
_METADATA = {"svg": {"Date": None, "Creator": None}, "png": {"Software": None}}


class Chart:
    """This is a chart of a result, which can be displayed in a notebook or saved to a file.

    The subtitle shows the shoe and the assumptions recorded in `document`. `height` is the height
    in inches, excluding the titles. A chart neither uses nor changes the user's Matplotlib
    settings.
    """

    def __init__(self, title: str, document: Document, height: float = 2.6) -> None:
        self.title, self._height = title, height
        self._facts = [f"{name}: {text}" for name, text in heading_lines(document)]
        with _own_settings():
            from matplotlib.figure import Figure

            self._figure = Figure()

    @contextmanager
    def axes(self, x_label: str, y_label: str, panel: tuple[int, int] = (1, 1)) -> Iterator["Axes"]:
        """Add a plot and yield its Matplotlib axes. `panel=(1, 2)` is the upper of two plots."""
        with _own_settings():
            axes = self._figure.add_subplot(panel[1], 1, panel[0])
            axes.set(xlabel=x_label, ylabel=y_label, axisbelow=True)
            axes.spines[["top", "right"]].set_visible(False)
            axes.grid(axis="y", color="#e4e4e4")
            yield axes

    def image(self, format: str, width: float = 6.8) -> bytes:
        """Return the chart as "svg" or "png", at this width in inches."""
        out = io.BytesIO()
        with _own_settings(), warnings.catch_warnings(record=True, action="always") as caught:
            self._lay_out(width)
            self._figure.savefig(out, format=format, metadata=_METADATA[format])
        if format == "png" and any("Glyph" in str(each.message) for each in caught):
            note("the PNG leaves out characters that its font lacks; save the chart as SVG")
        return out.getvalue()

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the chart to a file, as SVG or PNG according to the file's ending."""
        image = self.image(chart_format(path))
        with replacing(path) as file:
            file.write(image)

    def _repr_svg_(self) -> str:
        return self.image("svg").decode()

    def _lay_out(self, width: float) -> None:
        """Size the figure to `width` inches, and place the wrapped title and subtitle above it."""
        title = wrapped(self.title, int(10 * width))
        facts = _join_into_lines(self._facts, int(15 * width))
        title_height = 0.12 + 0.18 * len(title.splitlines())
        height = title_height + 0.135 * len(facts) + 0.06 + self._height
        figure, left = self._figure, 0.08 / width
        figure.set_size_inches(width, height)
        figure.set_layout_engine("constrained", rect=(0, 0, 1, self._height / height))
        figure.texts.clear()
        figure.text(left, 1 - 0.08 / height, title, va="top", size=10, weight="bold", c=INK)
        figure.text(left, 1 - title_height / height, "\n".join(facts), va="top", size=7.5, c=GREY)


def wrapped(text: str, width: int, max_lines: int = 3) -> str:
    """Break a user's text into a few lines of about `width` letters, and cut off the rest."""
    text = printable(text)
    wide = sum(east_asian_width(character) in "WF" for character in text)
    width = max(width * len(text) // (len(text) + wide or 1), 4)
    return textwrap.fill(text, width, max_lines=max_lines, placeholder=" …")


def short_name(bet: Bet, width: int = 50) -> str:
    return wrapped(bet_name(bet), width, max_lines=1)


def _join_into_lines(facts: list[str], width: int) -> list[str]:
    lines: list[str] = []
    for fact in facts:
        joined = wrapped(f"{lines[-1]}  ·  {fact}", width) if lines else "\n"
        if "\n" in joined:
            lines += wrapped(fact, width, max_lines=6).splitlines()
        else:
            lines[-1] = joined
    return lines


def show_percentages(axes: "Axes") -> None:
    from matplotlib.ticker import PercentFormatter

    axes.yaxis.set_major_formatter(PercentFormatter(1))


def mark(axes: "Axes", x: float, label: str, style: str = "--") -> None:
    """Draw a vertical line, and name it in a legend above the plot."""
    axes.axvline(x, color=INK, linestyle=style, linewidth=1, label=label.replace(" -", f" {MINUS}"))
    axes.legend(frameon=False, loc="lower right", bbox_to_anchor=(1, 1), borderaxespad=0)


def chart_format(path: str | os.PathLike[str]) -> str:
    format = os.path.splitext(path)[1].lower().lstrip(".")
    if format not in _METADATA:
        raise BaccaratError(f"{os.fspath(path)}: a chart is SVG or PNG; end it in .svg or .png")
    return format


def load_matplotlib() -> None:
    """Import Matplotlib, without failing if MPLBACKEND names a backend that is not installed.

    This happens when Jupyter sets the variable but runs in a different Python environment.
    """
    backend = None if "matplotlib" in sys.modules else os.environ.pop("MPLBACKEND", None)
    try:
        import matplotlib
    except ImportError:
        raise missing_extra("a chart", "matplotlib") from None
    finally:
        if backend is not None:
            os.environ["MPLBACKEND"] = backend
    if backend:  # We need no backend, but the user's own plots may follow.
        with suppress(ValueError):
            matplotlib.rcParams["backend"] = backend


def _own_settings() -> AbstractContextManager[None]:
    """Return a context in which Matplotlib uses this package's style and ignores the user's."""
    load_matplotlib()
    from matplotlib import style

    return style.context(["default", _STYLE])
