"""A chart in the report's style, which neither obeys nor changes the user's Matplotlib settings."""

import io
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING, Any

from ...errors import BaccaratError, missing_extra
from ...output.files import replacing

if TYPE_CHECKING:
    from matplotlib.axes import Axes

BETTOR, HOUSE, INK = "#1b6f8a", "#c2622d", "#333333"
NARROW = 3.9
"""A width in inches at which a chart's text can still be read on a phone."""

# A fixed salt and no date make the same figures give the same bytes.
_STYLE = {"font.size": 8, "svg.hashsalt": "baccarat-exact", "savefig.dpi": 200}
_STYLE["text.parse_math"] = False  # A user's label may hold dollar signs.
_METADATA = {"svg": {"Date": None, "Creator": None}, "png": {"Software": None}}


class Chart:
    """Draw on it inside `drawing`, then `save` it. A notebook shows it. Sizes are in inches."""

    def __init__(self, height: float = 2.5, width: float = 7.0) -> None:
        with _own_settings():
            from matplotlib.figure import Figure

            self._figure = Figure((width, height), layout="constrained")

    @contextmanager
    def drawing(self, across: str, up: str, *, panel: tuple[int, int] = (1, 1)) -> Iterator["Axes"]:
        """`panel` is like (1, 2) for the upper of two."""
        with _own_settings():
            axes = self._figure.add_subplot(panel[1], 1, panel[0])
            axes.set(xlabel=across, ylabel=up, axisbelow=True)
            axes.spines[["top", "right"]].set_visible(False)
            axes.grid(axis="y", color="#e4e4e4")
            yield axes

    def image(self, format: str, width: float | None = None) -> bytes:
        """The chart as "svg" or "png". Another `width` is kept from then on."""
        if width:
            self._figure.set_figwidth(width)
        out = io.BytesIO()
        with _own_settings():
            self._figure.savefig(out, format=format, metadata=_METADATA[format])
        return out.getvalue()

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write it whole or not at all, as SVG or PNG by the file's ending."""
        image = self.image(chart_format(path))
        with replacing(path) as file:
            file.write(image)

    def _repr_svg_(self) -> str:
        return self.image("svg").decode()


def chart_format(path: str | os.PathLike[str]) -> str:
    format = os.path.splitext(path)[1].lower().lstrip(".")
    if format not in _METADATA:
        raise BaccaratError(f"{os.fspath(path)}: a chart is SVG or PNG; end it in .svg or .png")
    return format


def load_matplotlib() -> Any:
    """Import it, even if MPLBACKEND names a backend that only the user's Jupyter has."""
    backend = None if "matplotlib" in sys.modules else os.environ.pop("MPLBACKEND", None)
    try:
        import matplotlib
    except ImportError:
        raise missing_extra("a chart", "matplotlib") from None
    finally:
        if backend is not None:
            os.environ["MPLBACKEND"] = backend
    if backend:  # We need none, but the user's own plots may follow.
        with suppress(ValueError):
            matplotlib.rcParams["backend"] = backend
    return matplotlib


@contextmanager
def _own_settings() -> Iterator[None]:
    matplotlib = load_matplotlib()
    defaults = matplotlib.rcParamsDefault
    # The backend is the one setting that `rc_context` would not put back.
    with matplotlib.rc_context(
        {key: defaults[key] for key in defaults if key != "backend"} | _STYLE
    ):
        yield
