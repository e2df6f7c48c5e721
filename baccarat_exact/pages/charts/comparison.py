"""This module draws the result of `compare`: as lines if an option is varied, or else as bars."""

from collections.abc import Mapping
from itertools import cycle
from math import inf, nan
from typing import TYPE_CHECKING, Any

import numpy as np

from ...analysis.odds import OddsByBet
from ...bets.tables import FIGURES
from ...comparing.comparison import Comparison, bets_of, figure, runs_along
from ...comparing.crossings import in_brief
from ...comparing.varied import Value, Varied
from ...errors import BaccaratError, located, one_of
from ...output.named import split_settings
from .drawing import BETTOR, GREY, HOUSE, INK, Chart, short_name, show_percentages, wrapped

if TYPE_CHECKING:
    from matplotlib.axes import Axes

COLOURS = (BETTOR, HOUSE, "#5a8f3d", "#7a4f9a", "#b8962e", "#b03a5b", GREY, "#2f4b9c")
DASHES = ("-", "--", ":")
SHAPES = "osD^"
MAX_LINES, MAX_BARS, MAX_SCALES = 24, 60, 3
MAX_HORIZONTAL_LABELS = 6
"""With more named cases than this, their labels are turned on their side."""

Runs = Mapping[str, list[OddsByBet]]
"""This maps the label of each line of a chart to the odds at each point along that line."""


def comparison_chart(found: Comparison, field: str = "house_edge") -> Chart:
    """Plot one statistic, such as the house edge, for each bet in each case of a comparison."""
    with located("`show`"):
        column = FIGURES[one_of(field, FIGURES, "field")]
    across = max(found._varied, key=lambda each: len(each.values), default=None)
    runs = {"": list(found.values())} if across is None else runs_along(found, across)
    panels = _panels(found, field)  # On one scale, Tie would flatten Banker.
    drawn = max(map(len, panels)) * (len(found) if across is None else len(runs))
    if drawn > (limit := MAX_BARS if across is None else MAX_LINES):
        raise BaccaratError(
            f"the chart would have {drawn} bars or lines, and at most {limit} can be told apart; "
            "choose fewer bets or cases"
        )
    panel_height = max(1.7, 0.22 * max(map(len, panels)) * len(runs))  # The legend must fit.
    panel_height += 0.8 if across is None and len(found) > MAX_HORIZONTAL_LABELS else 0
    y_label = column.heading.replace("\n", " ")
    x_label = across.column.heading.replace("\n", " ") if across else ""
    document, (_, own) = found.document(), split_settings(found._starts)
    cases = [f"{name} is {words}" for name, words in own.items() if words]
    document.assumptions["cases"] = ". ".join(cases)
    chart = Chart(_title(found, y_label), document, 1.2 + panel_height * len(panels))
    in_order = [bet for bets in panels for bet in bets]
    colours = dict(zip(in_order, cycle(COLOURS)))
    for at, bets in enumerate(panels, 1):
        bottom_label = wrapped(x_label, 60) if at == len(panels) else ""
        with chart.axes(bottom_label, y_label, (at, len(panels))) as axes:
            coloured = {bet: colours[bet] for bet in bets}
            if across is None:
                _bars(axes, found, field, coloured)
            else:
                _lines(axes, found, field, coloured, across, runs)
            if column.percent:
                show_percentages(axes)
    return chart


def _title(found: Comparison, heading: str) -> str:
    *others, last = map(short_name, bets_of(found).values())
    if len(others) > 3:
        return f"{heading} of {len(others) + 1} bets"
    return f"{heading} of {', '.join(others)} and {last}" if others else f"{heading} of {last}"


def _heights(run: list[OddsByBet], field: str, bet: str) -> list[float]:
    return [nan if (cell := figure(each, field, bet)) is None else float(cell) for each in run]


def _panels(found: Comparison, field: str) -> list[list[str]]:
    """Return a list of bet names for each subplot of a comparison chart.

    Bets share a subplot if their values of `field` are similar in size.
    """
    cases = list(found.values())
    heights = {bet: np.nan_to_num(_heights(cases, field, bet)) for bet in bets_of(found)}
    sizes = {bet: abs(each).max() for bet, each in heights.items()}
    panels: list[list[str]] = []
    for bet in sorted(sizes, key=sizes.__getitem__):
        least = max(heights[bet].min(), -heights[bet].max())
        if not panels or (least > 3 * sizes[panels[-1][-1]] and len(panels) < MAX_SCALES):
            panels.append([])
        panels[-1].append(bet)
    panels = [[bet for bet in sizes if bet in panel] for panel in panels]
    most = len(COLOURS)
    return [panel[at : at + most] for panel in panels for at in range(0, len(panel), most)]


def _bars(axes: "Axes", found: Comparison, field: str, colours: dict[str, str]) -> None:
    width, bars = 0.8 / max(len(colours), 2), []
    label_format = "{:.2%}" if FIGURES[field].percent else "{:.4f}"
    for at, (bet, colour) in enumerate(colours.items()):
        places = [case + width * (at - (len(colours) - 1) / 2) for case in range(len(found))]
        bars.append(axes.bar(places, _heights(list(found.values()), field, bet), width, fc=colour))
        is_crowded = len(colours) * len(found) > 10
        axes.bar_label(bars[-1], fmt=label_format, padding=2, rotation=90 if is_crowded else 0)
    if len(found) <= MAX_HORIZONTAL_LABELS:
        axes.set_xticks(range(len(found)), [wrapped(label, 60 // len(found)) for label in found])
    else:
        axes.set_xticks(range(len(found)), [wrapped(label, 16, 1) for label in found], rotation=90)
    axes.set(xlim=(-0.5, len(found) - 0.5), ymargin=0.2)
    _legend(axes, bars, [short_name(bets_of(found)[bet]) for bet in colours])


def _lines(
    axes: "Axes", found: Comparison, field: str, colours: dict[str, str], across: Varied, runs: Runs
) -> None:
    places, lines, names = _places(axes, across), [], []
    titles = {name: short_name(bet) for name, bet in bets_of(found).items()}
    for index, (bet, colour) in enumerate(colours.items()):
        heights = {case: _heights(run, field, bet) for case, run in runs.items()}
        # One line will do for a bet that the other settings do not affect.
        if len(set(map(tuple, heights.values()))) == 1:
            heights = {"": heights.popitem()[1]}
        for turn, (case, each) in enumerate(heights.items()):
            # A few cases are told apart by their dashes, and more by their colours.
            if len(heights) <= len(DASHES):
                shade, dash = colour, DASHES[turn]
            else:
                shade, dash = COLOURS[turn % len(COLOURS)], DASHES[index % len(DASHES)]
            marker = "o" if len(places) <= 40 else ""
            lines += axes.plot(list(places.values()), each, dash, c=shade, marker=marker, ms=3)
            names.append(", ".join(filter(None, [titles[bet], case])))
    crossings = [
        each
        for each in found.crossings
        if each.varied == across.name and {each.bet, each.other} <= {*colours, None}
    ]
    if field in ("house_edge", "ev", "rtp") and len(crossings) <= len(SHAPES):
        for crossing, shape in zip(crossings, SHAPES, strict=False):
            at = places.get(crossing.at, float(crossing.at))
            curve = _heights(runs[crossing.case], field, crossing.bet)
            height = np.interp(at, *np.array(sorted(zip(places.values(), curve, strict=True))).T)
            lines += axes.plot(at, height, shape, c=INK, fillstyle="none", ms=8)
            names.append(in_brief(crossing, across, titles))
    _legend(axes, lines, names)


def _places(axes: "Axes", across: Varied) -> dict[Value, float]:
    """Set up the x axis for the option that a comparison varies, such as the number of decks.

    Return a dict that maps each value of the option to its x coordinate.
    """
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
    names = [wrapped(name, 30, 4) for name in names]
    axes.legend(drawn, names, frameon=False, loc="upper left", bbox_to_anchor=(1, 1))
