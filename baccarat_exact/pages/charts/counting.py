"""These charts show the effects of removal, and what counting earns."""

from typing import TYPE_CHECKING

from ...counting.count_result import Count
from ...counting.ranking import BY_PERFECT_PLAY, MARKS, NEEDS_PERFECT_PLAY, Ranking
from ...counting.removal import Effects, EffectsByBet
from ...errors import BaccaratError, located, one_of
from ...game.cards import RANKS, SUITS
from .drawing import BETTOR, HOUSE, INK, MINUS, Chart, mark, short_name, show_percentages

if TYPE_CHECKING:
    from matplotlib.axes import Axes

MAX_PANELS = 12
KEYS = {
    BY_PERFECT_PLAY: "* No simple count follows this bet, so the figure is for perfect play.",
    NEEDS_PERFECT_PLAY: "? No simple count follows this bet, and it is not known to be safe.",
}


def removal_chart(found: Effects | EffectsByBet) -> Chart:
    """Draw the effect of removing each card, in a panel for each bet."""
    panels = [found] if isinstance(found, Effects) else list(found.values())
    if len(panels) > MAX_PANELS:
        raise BaccaratError(f"a chart of removal holds at most {MAX_PANELS} bets; name fewer")
    document = found.document()
    chart = Chart(document.title, document, 0.8 + 1.7 * len(panels))
    for panel, effects in enumerate(panels, 1):
        x_label = "Card removed" if panel == len(panels) else ""
        y_label = "Change in expected value\n(percent of the stake)"
        with chart.axes(x_label, y_label, (panel, len(panels))) as axes:
            _signed_bars(axes, list(effects), [float(effect or 0) for effect in effects.values()])
            if not any(effects.values()):
                axes.text(
                    0.5, 0.6, "No card has any effect.", ha="center", transform=axes.transAxes
                )
            if len(effects) > len(RANKS):
                suits = len(SUITS)
                axes.set_xticks([suits * at + 1.5 for at in range(len(RANKS))], list(RANKS))
                axes.set_xlabel(f"Card removed; each rank has a bar for {', '.join(SUITS)}")
            if len(panels) > 1:
                axes.set_title(short_name(effects.setting.bet), loc="left", size=9)
    return chart


def count_chart(count: Count, show: str = "counts") -> Chart:
    """Draw a bet's edge at each count, or the earnings by cut card if `show` is "cut-cards"."""
    with located("`show`"):
        if one_of(show, ("counts", "cut-cards"), "chart") == "cut-cards":
            return _cut_card_chart(count)
    rows = count.common_counts
    title = f"{short_name(count.setting.bet)}: the edge at each {count.scale}"
    chart = Chart(title, count.document())
    how = "exact" if count.setting.cards_left else "approximate"
    with chart.axes(f"{count.scale.capitalize()}, rounded down", f"Bettor's edge ({how})") as axes:
        _signed_bars(axes, [row.count for row in rows], [float(row.ev) for row in rows])
        axes.locator_params("x", integer=True, min_n_ticks=1)
        axes.set_xlim(rows[0].count - 2, rows[-1].count + 2)
        if count.trigger is not None and rows[0].count <= count.trigger <= rows[-1].count:
            label = f"Bet from a {count.scale} of {float(count.trigger):g}"
            mark(axes, float(count.trigger) - 0.5, label)
    return chart


def _cut_card_chart(count: Count) -> Chart:
    if not count.by_cut_card:
        raise BaccaratError("the cut card matters only over whole shoes; leave out `cards_left`")
    document = count.document()
    # The heading keeps the burn but not the cut card, whose position varies here.
    document.assumptions["dealing"] = document.assumptions["dealing"].partition(",")[0]
    title = f"{short_name(count.setting.bet)}: what counting earns as the cut card moves"
    chart, cuts = Chart(title, document), sorted(count.by_cut_card)
    with chart.axes("Cards behind the cut card", "Units won per shoe (approximate)") as axes:
        units = [float(count.by_cut_card[cut].units_per_shoe or 0) for cut in cuts]
        axes.plot(cuts, units, "o-", color=BETTOR)
        axes.axhline(0, color=INK, linewidth=0.8)
        axes.set_xlim(left=0)
        axes.yaxis.set_major_formatter(lambda units, _: f"{units:.3g}".replace("-", MINUS))
    return chart


def ranking_chart(ranking: Ranking) -> Chart:
    """Draw a bar for each bet, showing what counting or perfect play earns on it."""
    document = ranking.document()
    chart = Chart(document.title, document, 1 + 0.22 * len(ranking))
    is_whole_shoe = ranking[0].setting.cards_left is None
    x_label = "Units won per shoe (approximate)" if is_whole_shoe else "Units won per 100 coups"
    bases = {each.basis for each in ranking}
    x_label += "".join(f"\n{key}" for basis, key in KEYS.items() if basis in bases)
    names = [short_name(each.bet, 40) + MARKS.get(each.basis, "") for each in ranking]
    units = [each.units or 0 for each in ranking]
    with chart.axes(x_label, "") as axes:
        bars = axes.barh(range(len(ranking)), units, color=_colours(units), tick_label=names)
        labels = ["" if each.units is None else f"{each.units:.4f}" for each in ranking]
        axes.bar_label(bars, labels, padding=2)
        axes.set(xmargin=0.15, ylim=(len(ranking) - 0.5, -0.5))
        axes.grid(False)
    return chart


def _signed_bars(axes: "Axes", places: list[str] | list[int], heights: list[float]) -> None:
    axes.bar(places, heights, color=_colours(heights))
    axes.axhline(0, color=INK, linewidth=0.8)
    show_percentages(axes)


def _colours(gains: list[float]) -> list[str]:
    return [BETTOR if gain > 0 else HOUSE for gain in gains]
