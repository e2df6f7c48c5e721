"""This module draws the chances of the money won or lost in a session of play."""

from fractions import Fraction
from itertools import pairwise

from ...quantities import amount_text
from ...sessions.histogram import bands
from ...sessions.summary import Session
from .drawing import BETTOR, GREY, HOUSE, MINUS, Chart, mark, show_percentages

MAX_BARS = 70
TAIL = Fraction(1, 1000)
"""The largest wins and losses, up to this total chance at each end, get no bars of their own."""


def session_chart(session: Session) -> Chart:
    """Draw a histogram of the money that a gambler may win or lose in a session."""
    # Results cluster about one stake apart, so a narrower bar could fall between two clusters.
    stake = max(session.options.stakes.values(), default=Fraction(0))
    document, shown = session.document(), bands(session.results, MAX_BARS, TAIL, stake)
    singles = [band for band in shown if band.low == band.high]
    x_label = "Result, in the money of the stakes"
    if singles and len(singles) < len(shown):
        x_label += "; rarer results are left out"
    shown = singles or shown
    lows = [band.low for band in shown if band.low is not None]
    width = min((after - low for low, after in pairwise(lows)), default=session.results.unit)
    if singles:
        middles, width = lows, max(width, (lows[-1] - lows[0]) / 150)
    else:
        middles = [low + width / 2 for low in (lows[0] - width, *lows)]
        x_label += f"\nEach bar is a band of {amount_text(width)}; the end bars include all beyond"

    chart = Chart(document.title, document, 3.2)
    with chart.axes(x_label, "Chance") as axes:
        axes.bar(
            [float(middle) for middle in middles],
            [float(band.chance) for band in shown],
            0.85 * float(width),
            color=[BETTOR if at > 0 else HOUSE if at < 0 else GREY for at in middles],
        )
        if middles[0] - width <= session.ev <= middles[-1] + width:
            mark(axes, float(session.ev), f"Expected result: {amount_text(session.ev, 2)}")
        if (observed := session.options.observed) is not None:
            mark(axes, float(observed), f"Observed result: {amount_text(observed)}", "-")
        show_percentages(axes)
        axes.xaxis.set_major_formatter(lambda at, _: f"{at:,.12g}".replace("-", MINUS))
    return chart
