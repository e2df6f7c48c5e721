"""A comparison as lines, with the crossings marked, or as bars where the cases are only named."""

from collections.abc import Mapping
from itertools import cycle
from math import inf, nan
from textwrap import fill
from typing import TYPE_CHECKING, Any

from ..analysis.odds import OddsByBet
from ..bets.tables import FIGURES, bet_name
from ..comparing.comparison import Comparison, bets_of, figure, runs_along
from ..comparing.crossings import place, sentence
from ..comparing.varied import Value, Varied
from ..errors import BaccaratError
from .report.drawing import BETTOR, HOUSE, INK, Chart

if TYPE_CHECKING:
    from matplotlib.axes import Axes

COLOURS = (BETTOR, HOUSE, "#5a8f3d", "#7a4f9a", "#b8962e", "#b03a5b", "#6b6b6b", "#2f4b9c")
DASHES = ("-", "--", ":")
MAX_LINES, MAX_BARS, MAX_PANELS, MAX_MARKS = 24, 60, 3, 4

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
            if FIGURES[field].percent:
                axes.yaxis.set_major_formatter(PercentFormatter(1))
    return chart


def _heights(run: list[OddsByBet], field: str, bet: str) -> list[float]:
    return [nan if (cell := figure(each, field, bet)) is None else float(cell) for each in run]


def _panels(found: Comparison, field: str) -> list[list[str]]:
    """Bets of like size share a panel, so that Tie's edge does not flatten Banker's."""
    cases = list(found.values())
    sizes = {
        bet: max((abs(x) for x in _heights(cases, field, bet) if x == x), default=0)
        for bet in bets_of(found)
    }
    panels: list[list[str]] = []
    for bet in sorted(sizes, key=sizes.__getitem__):
        if not panels or (sizes[bet] > 3 * sizes[panels[-1][-1]] and len(panels) < MAX_PANELS):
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
            names.append(", ".join(filter(None, [bet_name(bets_of(found)[bet]), case])))
    marked = [x for x in found.crossings if x.varied == across.name and x.bet in colours]
    marks = {places.get(each.at, float(each.at)): place(each, across) for each in marked}
    if len(marked) == 1 and not across.is_money:
        titles = {name: bet_name(bet) for name, bet in bets_of(found).items()}
        marks = dict.fromkeys(marks, sentence(marked[0], across, titles).rstrip("."))
    for at, words in marks.items() if field in ("house_edge", "ev", "rtp") else ():
        axes.axvline(at, color=INK, linestyle=":", linewidth=0.8)
        if len(marks) <= MAX_MARKS:
            axes.text(at, 1.02, words, ha="center", transform=axes.get_xaxis_transform(), wrap=True)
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
    names = [fill(name, 28, max_lines=2) for name in names]
    axes.legend(drawn, names, frameon=False, loc="upper left", bbox_to_anchor=(1, 1))
