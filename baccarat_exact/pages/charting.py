"""This module holds `chart`, which chooses how to draw a result from the result's type."""

from collections.abc import Callable
from pkgutil import resolve_name

from ..errors import BaccaratError
from ..output.result import Result
from .charts.drawing import Chart

# To add a chart, write a function in charts/ and list it here under the class of its result.
# Both are given by name, so that drawing one chart does not import the code of all the others.
CHARTS = {
    "CheckedWagers": "replay:wagers_chart",
    "Comparison": "comparison:comparison_chart",
    "Count": "counting:count_chart",
    "Effects": "counting:removal_chart",
    "EffectsByBet": "counting:removal_chart",
    "Explanation": "grids:tableau_chart",
    "Ranking": "counting:ranking_chart",
    "Replay": "replay:replay_chart",
    "Session": "session:session_chart",
    "Totals": "grids:totals_chart",
}
TAKES_SHOW = {"Comparison", "Count"}
"""These results have several charts, so their functions also take `show`."""


def chart(result: Result, show: str | None = None) -> Chart:
    """Draw a result as a `Chart`, which can be displayed in a notebook or saved as SVG or PNG.

    `result` comes from `compare`, `totals`, `explain`, `removal`, `count`, `rank_bets`, `replay` or
    `session`. Drawing needs Matplotlib.

    `show` selects what to plot. For a result of `compare`, it names a field, which is the house
    edge by default. For a result of `count`, the default is the edge at each count, and "cut-cards"
    plots the earnings for each position of the cut card.

    >>> from baccarat_exact import chart, totals
    >>> chart(totals(decks=1)).title
    'The chance of each pair of final totals'
    """
    kind = type(result).__name__
    if kind not in CHARTS:
        raise BaccaratError(
            "this result has no chart; there are charts for the results of "
            "compare, totals, explain, removal, count, rank_bets, replay and session"
        )
    if show is not None and kind not in TAKES_SHOW:
        raise BaccaratError("this result has only one chart; leave out `show`")
    draw: Callable[..., Chart] = resolve_name(f"{__package__}.charts.{CHARTS[kind]}")
    return draw(result) if show is None else draw(result, show)
