"""The report's charts. They carry no text of the user's, so none can become markup."""

from collections.abc import Mapping
from fractions import Fraction
from typing import TYPE_CHECKING

from ...analysis.outcomes import Chance
from ...counting.counted import Count, usual_counts
from .drawing import BETTOR, HOUSE, INK, Chart

if TYPE_CHECKING:
    from matplotlib.axes import Axes


def _signed_bars(axes: "Axes", places: list[str] | list[int], heights: list[float]) -> None:
    from matplotlib.ticker import PercentFormatter

    axes.bar(places, heights, color=[BETTOR if height > 0 else HOUSE for height in heights])
    axes.axhline(0, color=INK, linewidth=0.8)
    axes.yaxis.set_major_formatter(PercentFormatter(1))


def removal_chart(effects: Mapping[str, Fraction | None]) -> Chart:
    chart = Chart(2.6, 5.6)
    with chart.drawing("Card removed", "Change in expected value") as axes:
        _signed_bars(axes, list(effects), [float(effect or 0) for effect in effects.values()])
        if len(effects) > 13:
            axes.set_xticks(range(0, len(effects), 4))  # The first suit of each rank.
            axes.margins(x=0.01)
    return chart


def count_chart(found: Count) -> Chart:
    chart, rows = Chart(2.4), usual_counts(found)
    with chart.drawing("True count, rounded down", "Bettor's edge") as axes:
        _signed_bars(axes, [row.count for row in rows], [float(row.ev) for row in rows])
        axes.locator_params("x", integer=True)
        if found.trigger is not None and found.trigger <= rows[-1].count:
            label = f"Bet from a true count of {found.trigger}"
            axes.axvline(float(found.trigger) - 0.5, color=INK, linestyle="--", lw=1, label=label)
            axes.legend(frameon=False, loc="lower right", bbox_to_anchor=(1, 1), borderaxespad=0)
    return chart


def cut_card_chart(found: Count) -> Chart:
    chart = Chart(2.5, 3.7)
    with chart.drawing("Cards behind the cut card", "Units won per shoe") as axes:
        units = [float(each.units_per_shoe or 0) for each in found.by_cut_card.values()]
        axes.plot(list(found.by_cut_card), units, "o-", color=BETTOR, clip_on=False)
        axes.set_xlim(left=0)
        axes.set_ylim(bottom=0)
        axes.yaxis.set_major_formatter(lambda units, _: f"{units:.8f}".rstrip("0").rstrip("."))
    return chart


def totals_chart(found: Mapping[tuple[int, int], Chance]) -> Chart:
    chart, totals = Chart(3.4), range(10)
    with chart.drawing("Banker's final total", "Player's final total") as axes:
        grid = [
            [100 * float(found[down, across].probability) for across in totals] for down in totals
        ]
        axes.pcolormesh(totals, totals, grid, cmap="Blues", vmin=0, edgecolors="white")
        axes.set(xticks=totals, yticks=totals)
        axes.invert_yaxis()
        axes.grid(False)
        axes.spines[:].set_visible(False)
        axes.tick_params(length=0)
        dark = 0.6 * max(map(max, grid))
        for down, across in found:
            share = grid[down][across]
            color, weight = "white" if share > dark else INK, "bold" if down == across else "normal"
            axes.text(
                across, down, f"{share:.2f}", ha="center", va="center", c=color, weight=weight
            )
    return chart
