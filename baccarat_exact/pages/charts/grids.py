"""This module draws the chances of the final totals, and Banker's drawing rules, as heat maps."""

from itertools import product
from typing import TYPE_CHECKING

from ...analysis.explain import Explanation
from ...analysis.outcomes import Totals
from .drawing import BETTOR, HOUSE, INK, MINUS, Chart

if TYPE_CHECKING:
    from matplotlib.axes import Axes

TABLEAU_KEY = (
    "Banker draws on D and stands on S. A box marks each rule that departs from Player's, and\n"
    "gives what it adds to Banker's lead, in percent of all coups. Blue is a gain, orange a loss."
)


def totals_chart(totals: Totals) -> Chart:
    """Draw the chance of each pair of final totals, with the ties in bold."""
    chart = Chart("The chance of each pair of final totals", totals.document(), 3.6)
    labels = [str(total) for total in range(10)]
    percents = [
        [100 * float(totals[row, column].probability) for column in range(10)] for row in range(10)
    ]
    dark = 0.6 * max(map(max, percents))
    with chart.axes("Banker's final total", "Player's final total") as axes:
        axes.set_title("In percent of all coups; ties are bold", loc="left", size=8)
        axes.pcolormesh(range(10), range(10), percents, cmap="Blues", vmin=0, edgecolors="white")
        _label_grid(axes, labels, labels)
        for row, column in product(range(10), repeat=2):
            percent = percents[row][column]
            _write(axes, row, column, f"{percent:.2f}", percent > dark, is_bold=row == column)
    return chart


def tableau_chart(explanation: Explanation) -> Chart:
    """Draw Banker's drawing rules as a grid, shaded by what each rule adds to Banker's lead."""
    document = explanation.document()
    lead = f"{float(explanation.lead):.4%} of coups"
    if explanation.head_start:
        lead += f", of which {float(explanation.head_start):.4%} comes from the printed card"
    document.assumptions["banker's lead"] = lead
    chart = Chart("What each of Banker's rules gains him over Player", document, 4.2)
    thirds = [*range(10), None]
    gains = [[0.0] * len(thirds) for _ in range(8)]
    largest = max(abs(100 * float(each.gain)) for each in explanation.positions) or 1
    with chart.axes("Player's third card", "Banker's two-card total") as axes:
        from matplotlib.colors import LinearSegmentedColormap
        from matplotlib.patches import Rectangle

        for position in explanation.positions:
            row, column = position.banker_total, thirds.index(position.player_third)
            gain = gains[row][column] = 100 * float(position.gain)
            text = position.rule[0].upper()
            if position.departs:
                digits = 4 if abs(gain) < 10 else 2
                text += f"\n{gain:+.{digits}f}".replace("-", MINUS) if gain else "\n0"
                corner = column - 0.48, row - 0.47
                axes.add_patch(Rectangle(corner, 0.96, 0.94, fill=False, ec=INK, lw=0.7, zorder=2))
            _write(axes, row, column, text, abs(gain) > 0.6 * largest, is_bold=position.departs)
        shades = LinearSegmentedColormap.from_list("", [HOUSE, "#f2f2f2", BETTOR], N=255)
        axes.pcolormesh(range(11), range(8), gains, cmap=shades, clim=(-largest, largest), ec="w")
        _label_grid(axes, list("01234567"), ["0\n(T J Q K)", *"123456789", "Player\nstood"])
        axes.set_title(TABLEAU_KEY, loc="left", size=8)
    return chart


def _label_grid(axes: "Axes", rows: list[str], columns: list[str]) -> None:
    axes.set_xticks(range(len(columns)), columns)
    axes.set_yticks(range(len(rows)), rows)
    axes.invert_yaxis()
    axes.grid(False)
    axes.spines[:].set_visible(False)
    axes.tick_params(length=0)


def _write(axes: "Axes", row: int, column: int, text: str, is_dark: bool, is_bold: bool) -> None:
    color, weight = "white" if is_dark else INK, "bold" if is_bold else "normal"
    axes.text(column, row, text, ha="center", va="center", c=color, weight=weight, size=7.5)
