"""This module draws each bet's edge through a log of hands, and marks any wagers placed."""

from collections import defaultdict
from collections.abc import Sequence
from math import nan
from typing import TYPE_CHECKING

from ...analysis.replay import Replay
from ...analysis.replayed_coup import ReplayedCoup
from ...analysis.wagers import KeptCoup
from ...analysis.wagers_result import CheckedWagers
from ...bets.odds import ev_ratio
from ...bets.tables import assumptions
from ...errors import BaccaratError
from ...output.model import Document
from .drawing import BETTOR, GREY, HOUSE, INK, Chart, short_name, show_percentages

if TYPE_CHECKING:
    from matplotlib.axes import Axes

MAX_BETS, MAX_COUPS = 8, 200_000
MANY_COUPS = 2_000
"""A chart of more coups than this has thin lines, drawn as a bitmap, and no marks between shoes."""


def replay_chart(replay: Replay) -> Chart:
    """Draw each bet's edge before each coup of a hand log, without consuming `replay`."""
    replay.first()
    coups: list[ReplayedCoup] = replay.ahead(MAX_COUPS + 1)
    if len(coups) > MAX_COUPS:
        raise BaccaratError(f"a chart holds at most {MAX_COUPS:,} coups; draw a part of the log")
    evs = [{name: ev_ratio(odds) for name, odds in coup.odds.items() if odds} for coup in coups]
    return _chart(replay, coups, evs, {})


def wagers_chart(wagers: CheckedWagers) -> Chart:
    """Plot each bet's edge before each coup, with a dot for each wager that was placed."""
    index = {coup: at for at, coup in enumerate(wagers.coups)}
    stakes = defaultdict[str, dict[int, float]](lambda: defaultdict(float))
    for wager in wagers:
        stakes[wager.bet][index[wagers.coup_of(wager)]] += float(wager.stake)
    return _chart(wagers, wagers.coups, [coup.evs for coup in wagers.coups], stakes)


def _chart(
    result: Replay | CheckedWagers,
    coups: Sequence[ReplayedCoup | KeptCoup],
    evs: list[dict[str, tuple[int, int]]],
    stakes: dict[str, dict[int, float]],
) -> Chart:
    bets, shoes, is_long = result.bets, _coup_indexes_by_shoe(coups), len(coups) > MANY_COUPS
    if len(bets) > MAX_BETS:
        raise BaccaratError(f"a chart holds at most {MAX_BETS} bets; name fewer")
    x_of = {at: x for x, at in enumerate((at for shoe in shoes for at in shoe), 1)}
    subject = short_name(bets[0]) if len(bets) == 1 else "each bet"
    title = f"The edge of {subject} before each coup{', and the wagers' if stakes else ''}"
    document = Document(title, result.shoe, assumptions(result.rules, bets), [])
    chart = Chart(title, document, 1.2 + 1.6 * len(bets))
    x_label = f"Coups, through {len(shoes):,} shoes in turn" if len(shoes) > 1 else "Coups"
    # A NaN breaks the line between shoes.
    xs = [x for shoe in shoes for x in (*map(x_of.__getitem__, shoe), nan)]
    style = "o-" if len(coups) < 30 else "-"
    for panel, bet in enumerate(bets, 1):
        ratios = (each.get(bet.name, (nan, 1)) for each in evs)
        edges = [top / bottom for top, bottom in ratios]
        below = x_label if panel == len(bets) else ""
        with chart.axes(below, "Bettor's edge, % of stake", (panel, len(bets))) as axes:
            ys = [y for shoe in shoes for y in (*map(edges.__getitem__, shoe), nan)]
            axes.plot(xs, ys, style, c=GREY, ms=2, lw=0.3 if is_long else 0.9, rasterized=is_long)
            axes.axhline(0, color=INK, linewidth=0.7)
            for shoe in [] if is_long else shoes[1:]:
                axes.axvline(x_of[shoe[0]] - 0.5, color="#e4e4e4", linewidth=0.8, zorder=0)
            if staked := stakes.get(bet.name):
                _draw_wagers(axes, [(x_of[at], edges[at], x) for at, x in staked.items()], is_long)
            axes.set_title(short_name(bet, 30) if len(bets) > 1 else "", loc="left", size=8.5)
            axes.set_xlim(0, len(coups) * 1.01 + 1)
            axes.locator_params(axis="x", integer=True)
            axes.xaxis.set_major_formatter("{x:,.0f}")
            show_percentages(axes)
    return chart


def _draw_wagers(axes: "Axes", dots: list[tuple[int, float, float]], is_long: bool) -> None:
    """Draw a dot for each (coup, edge, stake), whose area is in proportion to the stake."""
    xs, edges, stakes = zip(*dots, strict=True)
    largest, area = max(stakes), max(3, min(40, 3000 / len(dots)))
    sizes = [area * stake / largest for stake in stakes]
    colours = [BETTOR if edge > 0 else HOUSE for edge in edges]
    axes.scatter(xs, edges, sizes, colours, alpha=0.8, lw=0, zorder=3, rasterized=is_long)
    label = f"A wager of {largest:,.12g}; a dot's area shows its stake"
    axes.scatter([], [], area, INK, lw=0, label=label)
    axes.legend(frameon=False, loc="lower right", bbox_to_anchor=(1, 1), borderaxespad=0)


def _coup_indexes_by_shoe(coups: Sequence[ReplayedCoup | KeptCoup]) -> list[list[int]]:
    # A log may interleave the shoes of several tables.
    shoes, at_table = list[list[int]](), dict[str, list[int]]()
    for at, coup in enumerate(coups):
        last = coups[at_table[coup.table][-1]] if coup.table in at_table else None
        if last is None or last.shoe_id != coup.shoe_id or last.number >= coup.number:
            at_table[coup.table] = []
            shoes.append(at_table[coup.table])
        at_table[coup.table].append(at)
    return shoes
