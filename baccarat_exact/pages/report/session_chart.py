"""The distribution of a session's result, drawn. It carries no text of the user's."""

from fractions import Fraction
from itertools import pairwise
from textwrap import shorten

from ...bets.catalogue import BUILT_IN
from ...output.result import EXACT
from ...sessions.amounts import amount_text
from ...sessions.histogram import bands
from ...sessions.summary import Session
from .drawing import BETTOR, HOUSE, INK, Chart

LEVEL = "#9a9a9a"
MINUS = "\N{MINUS SIGN}"
TAIL = Fraction(1, 1000)


def session_chart(found: Session) -> Chart:
    """The chance of each result, or of each band of results. `save` writes it as SVG or PNG."""
    shown, chart = bands(found.results, 70, TAIL), Chart(3.2)
    singles = [band for band in shown if band.low == band.high]
    across = "Result; rarer ones are left out" if len(singles) < len(shown) else "Result"
    shown = singles or shown
    lows = [band.low for band in shown if band.low is not None]
    width = min((after - low for low, after in pairwise(lows)), default=found.results.grain)
    if singles:
        middles, width = lows, max(width, (lows[-1] - lows[0]) / 150)
    else:
        middles = [low + width / 2 for low in (lows[0] - width, *lows)]
        across = f"Result, in bands of {amount_text(width)}; the end bars take in all beyond them"
    method = "Exact" if found.method == EXACT else f"Within {found.error_bound:.0e}"

    with chart.drawing(across, "Chance") as axes:
        from matplotlib.ticker import PercentFormatter

        axes.bar(
            [float(middle) for middle in middles],
            [float(band.chance) for band in shown],
            0.85 * float(width),
            color=[BETTOR if at > 0 else HOUSE if at < 0 else LEVEL for at in middles],
        )
        if middles[0] - width <= found.ev <= middles[-1] + width:
            label = f"Expected result, {amount_text(found.ev, 2)}".replace("-", MINUS)
            axes.axvline(float(found.ev), color=INK, linestyle="--", lw=1, label=label)
            axes.legend(frameon=False, loc="lower right", bbox_to_anchor=(1, 1), borderaxespad=0)
        axes.set_title(
            f"{_setting(found)}\n{method}, for independent coups", loc="left", fontsize=8
        )
        axes.yaxis.set_major_formatter(PercentFormatter(1))
        axes.xaxis.set_major_formatter(lambda at, _: f"{at:,.12g}".replace("-", MINUS))
    return chart


def _setting(found: Session) -> str:
    """Only a built-in bet is named."""
    terms = found.terms
    stakes = [
        f"{amount_text(stake)}{' in all' if terms.is_ledger else ''} "
        f"on {bet.name if bet.name in BUILT_IN else 'a bet of your own'}"
        for bet, stake in terms.stakes.items()
    ]
    parts = ["Until he stops" if terms.coups is None else f"{terms.coups:,} coups", *stakes]
    if terms.system != "flat":
        parts.append(terms.system if isinstance(terms.system, str) else "a ladder of your own")
    limits = {"bankroll": terms.bankroll, "goal": terms.goal}
    parts += [f"{name} {amount_text(at)}" for name, at in limits.items() if at]
    return shorten(", ".join(parts), 80, placeholder=" ...")
