"""The chart of a result."""

from ..analysis.outcomes import Totals
from ..arguments import as_text
from ..bets.tables import FIGURES
from ..comparing.comparison import Comparison
from ..counting.counted import Count
from ..counting.removal import Effects
from ..errors import BaccaratError, located, one_of
from ..output.result import Result
from ..sessions.summary import Session
from .comparison_chart import comparison_chart
from .report.charts import count_chart, cut_card_chart, removal_chart, totals_chart
from .report.drawing import Chart
from .report.session_chart import session_chart


def chart(result: Result, show: str | None = None) -> Chart:
    """Draw what `compare`, `totals`, `removal`, `count` or `session` gave. It needs Matplotlib.

    A notebook shows the chart, and its `save` writes SVG or PNG. A count is drawn by the count, or
    with `show="cut-cards"` by the position of the cut card. A comparison is drawn by the house
    edge, or by the field that `show` names.
    """
    show = as_text("show", show, None)
    if isinstance(result, Count):
        with located("`show`"):
            if one_of(show or "counts", ("counts", "cut-cards"), "chart") == "counts":
                return count_chart(result)
        if not result.by_cut_card:
            raise BaccaratError('`show="cut-cards"` is for whole shoes; leave out `cards_left`')
        return cut_card_chart(result)
    if isinstance(result, Comparison):
        with located("`show`"):
            return comparison_chart(result, one_of(show or "house_edge", FIGURES, "field"))
    if show is not None:
        raise BaccaratError("only a count or a comparison has several charts; leave out `show`")
    if isinstance(result, Totals):
        return totals_chart(result)
    if isinstance(result, Effects):
        return removal_chart(result)
    if isinstance(result, Session):
        return session_chart(result)
    raise BaccaratError(
        f"`result` cannot be this {type(result).__name__}; "
        "there are charts for what compare, totals, removal, count and session give"
    )
