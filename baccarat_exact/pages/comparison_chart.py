"""A comparison as lines, with the crossings marked, or as bars where the cases are only named."""

from collections.abc import Mapping
from itertools import cycle
from math import inf, nan
from textwrap import fill
from typing import TYPE_CHECKING, Any

import numpy as np

from ..analysis.odds import OddsByBet
from ..bets.tables import FIGURES, bet_name
from ..comparing.comparison import Comparison, bets_of, figure, runs_along
from ..comparing.crossings import in_brief
from ..comparing.varied import Value, Varied
from ..errors import BaccaratError
from .report.drawing import BETTOR, HOUSE, INK, Chart

if TYPE_CHECKING:
    from matplotlib.axes import Axes

COLOURS = (BETTOR, HOUSE, "#5a8f3d", "#7a4f9a", "#b8962e", "#b03a5b", "#6b6b6b", "#2f4b9c")
DASHES = ("-", "--", ":")
SHAPES = "osD^"
MAX_LINES, MAX_BARS, MAX_PANELS = 24, 60, 3

Runs = Mapping[str, list[OddsByBet]]


def comparison_chart(found: Comparison, field: str = "house_edge") -> Chart:
    across = max(found._varied, key=lambda each: len(each.values), default=None)
    runs = {"": list(found.values())} if across is None else runs_along(found, across)
    panels = _panels(found, field)
    drawn = max(map(len, panels)) * (len(found) if across is None else len(runs))
    if drawn > (limit := MAX_BARS if across is None else MAX_LINES):
        raise BaccaratError(
            f"a chart would have {drawn} bars or lines together, and {limit} can be told apart; "
            "choose fewer bets or cases"
        )
    chart = Chart(1.4 + 1.6 * len(panels), 6.4)
    up = FIGURES[field].heading.replace("\n", " ")
    colours = dict(zip(bets_of(found), cycle(COLOURS)))
    for at, bets in enumerate(panels, 1):
        is_last = across is not None and at == len(panels)
        heading = across.column.heading.replace("\n", " ") if across and is_last else ""
        with chart.drawing(heading, up, panel=(at, len(panels))) as axes:
            from matplotlib.ticker import PercentFormatter

            coloured = {bet: colours[bet] for bet in bets}
            if across is None:
                _bars(axes, found, field, coloured)
            else:
                _lines(axes, found, field, coloured, across, runs)
            if at == 1:
                axes.set_title(fill(_title(found, up), 70, max_lines=2), loc="left")
            if FIGURES[field].percent:
                axes.yaxis.set_major_formatter(PercentFormatter(1))
    return chart


def _title(found: Comparison, figure: str) -> str:
    shoes = {start["shoe"] for start in found._starts.values()}
    if len(shoes) > 1 or any(each.name == "decks" for each in found._varied):
        return f"{figure} in baccarat"
    start = "starting from" if any(each.card for each in found._varied) else "on"
    return f"{figure} in baccarat, {start} {next(iter(found.values())).shoe}"


def _heights(run: list[OddsByBet], field: str, bet: str) -> list[float]:
    return [nan if (cell := figure(each, field, bet)) is None else float(cell) for each in run]


def _panels(found: Comparison, field: str) -> list[list[str]]:
    """Bets of like size share a panel, so that Tie's edge does not flatten Banker's."""
    cases = list(found.values())
    heights = {bet: np.nan_to_num(_heights(cases, field, bet)) for bet in bets_of(found)}
    sizes = {bet: abs(each).max() for bet, each in heights.items()}
    panels: list[list[str]] = []
    for bet in sorted(sizes, key=sizes.__getitem__):
        least = max(heights[bet].min(), -heights[bet].max())
        if not panels or (least > 3 * sizes[panels[-1][-1]] and len(panels) < MAX_PANELS):
            panels.append([])
        panels[-1].append(bet)
    return [[bet for bet in sizes if bet in panel] for panel in panels]


def _bars(axes: "Axes", found: Comparison, field: str, colours: dict[str, str]) -> None:
    width, bars = 0.8 / max(len(colours), 2), []
    spelling = "{:.2%}" if FIGURES[field].percent else "{:.4f}"
    for at, (bet, colour) in enumerate(colours.items()):
        places = [case + width * (at - (len(colours) - 1) / 2) for case in range(len(found))]
        bars.append(axes.bar(places, _heights(list(found.values()), field, bet), width, fc=colour))
        is_crowded = len(colours) * len(found) > 10
        axes.bar_label(bars[-1], fmt=spelling, padding=2, rotation=90 if is_crowded else 0)
    axes.set_xticks(range(len(found)), [fill(label, 70 // len(found) + 4) for label in found])
    axes.set(xlim=(-0.5, len(found) - 0.5), ymargin=0.2)
    _legend(axes, bars, [bet_name(bets_of(found)[bet]) for bet in colours])


def _lines(
    axes: "Axes", found: Comparison, field: str, colours: dict[str, str], across: Varied, runs: Runs
) -> None:
    places, lines, names = _places(axes, across), [], []
    titles = {name: bet_name(bet) for name, bet in bets_of(found).items()}
    for index, (bet, colour) in enumerate(colours.items()):
        heights = {case: _heights(run, field, bet) for case, run in runs.items()}
        if len(set(map(tuple, heights.values()))) == 1:  # Nothing else bears on this bet.
            heights = {"": heights.popitem()[1]}
        for turn, (case, each) in enumerate(heights.items()):
            # A few cases are told apart by their dashes, and more by their colours.
            few = len(heights) <= len(DASHES)
            shade, dash = colour if few else COLOURS[turn % 8], DASHES[(turn if few else index) % 3]
            marker = "o" if len(places) <= 40 else ""
            lines += axes.plot(list(places.values()), each, dash, c=shade, marker=marker, ms=3)
            names.append(", ".join(filter(None, [titles[bet], case])))
    if field in ("house_edge", "ev", "rtp"):
        marked = [x for x in found.crossings if x.varied == across.name and x.bet in colours]
        for crossing, shape in zip(marked, cycle(SHAPES)):
            at = places.get(crossing.at, float(crossing.at))
            curve = zip(
                places.values(), _heights(runs[crossing.case], field, crossing.bet), strict=True
            )
            height = np.interp(at, *np.array(sorted(curve)).T)
            mark = axes.plot(at, height, shape, c=INK, fillstyle="none", ms=8)
            if len(marked) <= len(SHAPES):
                lines += mark
                names.append(in_brief(crossing, across, titles))
    _legend(axes, lines, names)


def _places(axes: "Axes", across: Varied) -> dict[Value, float]:
    """Where each value stands, in the direction given. Infinite decks stand a little apart."""
    from matplotlib.ticker import MaxNLocator, PercentFormatter

    finite = [float(value) for value in across.values if value != inf] or [0]
    beyond = max(finite) + max(1, (max(finite) - min(finite)) / 5)
    places = {value: beyond if value == inf else float(value) for value in across.values}
    if across.column.percent:
        axes.xaxis.set_major_formatter(PercentFormatter(1))
    elif inf in places or len(places) <= 12:
        ticks = {
            x: across.text(value) for value, x in list(places.items())[:: len(places) // 13 + 1]
        }
        ticks |= {beyond: "∞"} if inf in places else {}
        axes.set_xticks(list(ticks), list(ticks.values()))
    elif not across.is_money:
        axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    axes.xaxis.set_inverted(across.values[0] > across.values[-1])
    return places


def _legend(axes: "Axes", drawn: list[Any], names: list[str]) -> None:
    names = [fill(name, 28, max_lines=3) for name in names]
    axes.legend(drawn, names, frameon=False, loc="upper left", bbox_to_anchor=(1, 1))
