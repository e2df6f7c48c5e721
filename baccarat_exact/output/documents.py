"""From any result to its document. The commands and Python both come through here."""

from collections.abc import Iterable, Mapping
from importlib import import_module
from typing import Any, NamedTuple

from ..bets.bet import Bet
from ..bets.tables import parse_fields
from ..errors import BaccaratError, located, one_of
from .model import Document, Style
from .result import NothingToShow, Result

Fields = str | Iterable[str] | None


class Layout(NamedTuple):
    function: str
    """In `layouts`. It is named, not imported, so that no command loads another's modules."""
    options: tuple[str, ...] = ()
    """Which of "fields", "show" and "style" it takes. With "show" it makes that table's view."""
    on_request: tuple[str, ...] = ()
    """The tables that it makes only when they are to be shown."""
    may_be_empty: bool = False


LAYOUTS = {
    "Banque": Layout("strategy.tables.banque_document"),
    "Batch": Layout("analysis.batch_tables.batch_document", ("fields",)),
    "Chemin": Layout("strategy.tables.chemin_document"),
    "ConditionChance": Layout("analysis.chance_tables.chance_document"),
    "Count": Layout("counting.tables.count_document", ("show",)),
    "Earnings": Layout("counting.tables.earnings_document"),
    "Effects": Layout("counting.tables.removal_document"),
    "Formula": Layout("analysis.formula_tables.formula_document"),
    "LoggedStreaks": Layout("sessions.streaks.tables.logged_streaks_document", ("show",)),
    "Odds": Layout("bets.tables.bet_document", ("fields",)),
    "OddsByBet": Layout("bets.tables.odds_document", ("fields",)),
    "OddsByDecks": Layout("analysis.outcomes_tables.decks_document"),
    "Outcomes": Layout("analysis.outcomes_tables.outcomes_document"),
    "Paytable": Layout("analysis.paytable_tables.paytable_document"),
    "Peek": Layout("counting.peek_tables.peek_document", ("show",)),
    "Price": Layout("analysis.price_tables.price_document"),
    "PricedPaytables": Layout("analysis.price_tables.paytables_document", may_be_empty=True),
    "Ranking": Layout("counting.ranking_tables.ranking_document", ("show",)),
    "Replay": Layout("analysis.replay_tables.replay_document", ("fields",)),
    "ReplaySummaries": Layout("analysis.replay_tables.summaries_document"),
    "Rules": Layout("game.tableau.tableau_document"),
    "SecondCoup": Layout("sessions.streaks.tables.second_coup_document"),
    "Session": Layout("sessions.tables.session_document", ("show", "style"), ("distribution",)),
    "Streaks": Layout("sessions.streaks.tables.streaks_document"),
    "Totals": Layout("analysis.outcomes_tables.totals_document"),
}
"""By the class of the result."""

SEVERAL = {
    "Bet": Layout("bets.catalogue_tables.catalogue_document"),
    "Formula": Layout("analysis.formula_tables.formulas_document"),
    "OddsByBet": Layout("bets.tables.shoes_document", ("fields",)),
}
"""For a list or dict of one class."""


def document_of(
    result: object,
    style: Style,
    show: str | None = None,
    sort: str | None = None,
    fields: Fields = None,
) -> Document:
    """With `show`, that table alone."""
    layout, found = _layout_of(result)
    if found in ({}, []) and not layout.may_be_empty:
        raise NothingToShow("this result is empty; ask for at least one bet and one shoe")
    if fields is not None and "fields" not in layout.options:
        raise BaccaratError("`fields` is for odds, batches and replays; leave it out")
    asked = {
        "show": show,
        "style": style,
        "fields": None if fields is None else parse_fields(fields),
    }
    module, _, name = layout.function.rpartition(".")
    lay_out = getattr(import_module(f"..{module}", __package__), name)
    document: Document = lay_out(found, **{option: asked[option] for option in layout.options})
    if show is not None:
        with located("`show`"):
            one_of(show, [*(table.name for table in document.tables), *layout.on_request], "table")
        view = document.view if "show" in layout.options else ()
        document = document.only(show)._replace(view=view)
    if sort is not None:
        from .sorting import sorted_by

        document = sorted_by(document, sort)
    return document


def _layout_of(result: object) -> tuple[Layout, Any]:
    if isinstance(result, Result):
        for kind in type(result).__mro__:
            if kind.__name__ in LAYOUTS:
                return LAYOUTS[kind.__name__], result
    several = list(result.values()) if isinstance(result, Mapping) else result
    if isinstance(several, list | tuple) and len(set(map(type, several))) == 1:
        first = several[0]
        if isinstance(first, Result | Bet) and type(first).__name__ in SEVERAL:
            return SEVERAL[type(first).__name__], several
    raise BaccaratError(
        f"`result` cannot be this {type(result).__name__}; "
        "give what a function such as odds or session returned"
    )
