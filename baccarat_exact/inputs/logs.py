"""Logs, for public functions. Their readers are here, since they take a shoe and rules."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from typing import Any

from ..arguments import Source, as_flag, as_source, as_tens, as_text, unfit
from ..errors import one_of
from ..files.logs import log_at
from ..files.logs.headings import chosen_roles
from ..files.logs.layout import LogOptions
from ..files.results import results_at
from ..files.settings import setting_named
from ..game.logged import ORDERS, SHOE_PER, Log, LoggedCoup, ShoeResults
from ..game.rules import PUNTO_BANCO, Rules
from ..game.shoe import EIGHT_DECKS
from . import Decks, RulesLike, ShoeLike, as_rules, as_shoe, is_file


def read_log(
    source: Source,
    *,
    columns: Mapping[str, str] | None = None,
    burn: bool = False,
    rules: RulesLike = PUNTO_BANCO,
    order: str | None = None,
    no_card: str | None = None,
    sheet: str | None = None,
) -> Log:
    """The coups of a hand log, for `replay`. From a pipe, each comes as it arrives.

    `columns` maps a role, such as "player_cards", "p1", "shoe" or "winner", to the heading or
    dotted path that the file uses; "" says that no column has the role. `burn` says that a bare
    sequence of cards begins with the burn. `order` is "dealt" or "hands", for a coup's cards in one
    column. `no_card` is what the log writes for a card that was not drawn.
    """
    return log_at(as_source(source), _options(columns, burn, rules, order, no_card, sheet))


def read_results(
    source: Source,
    shoe: ShoeLike = EIGHT_DECKS,
    *,
    decks: Decks = None,
    shoe_per: str | None = None,
    columns: Mapping[str, str] | None = None,
    skip_faults: bool = False,
    sheet: str | None = None,
    rules: RulesLike = PUNTO_BANCO,
    burn: bool = False,
    order: str | None = None,
    no_card: str | None = None,
    tens: str | None = None,
) -> Iterator[ShoeResults]:
    """The shoes of a log, for `logged_streaks`: results alone, or anything that `read_log` reads.

    `shoe_per` is "line", "column" or "file", for results with no column that names their shoe.
    The other arguments are those of `read_log` and `replay`. Cards are held to the `rules` and to
    the `shoe`.
    """
    shoe = as_shoe(shoe, decks, tens=as_tens(tens))
    options = _options(columns, burn, rules, order, no_card, sheet)
    skip_faults = as_flag("skip_faults", skip_faults)
    if (shoe_per := as_text("shoe_per", shoe_per, None)) is not None:
        one_of(shoe_per, SHOE_PER, "layout of shoes")
    return results_at(as_source(source), shoe, options, shoe_per, skip_faults, tens)


def as_log(coups: Any, rules: Rules) -> Iterable[LoggedCoup]:
    if is_file(coups) or isinstance(coups, str):
        return read_log(coups, rules=rules)
    several = [coups] if hasattr(coups, "banker") else coups
    # A stream is not read ahead.
    at_hand = several if isinstance(several, Collection) else ()
    if not isinstance(several, Iterable) or not all(hasattr(coup, "banker") for coup in at_hand):
        wanted = "a hand log's file, what read_log gives, or a list of LoggedCoup"
        raise unfit("coups", coups, wanted)
    return several


def _options(
    columns: Mapping[str, str] | None,
    burn: bool,
    rules: RulesLike,
    order: str | None,
    no_card: str | None,
    sheet: str | None,
) -> LogOptions:
    words = [*columns, *columns.values()] if isinstance(columns, Mapping) else [None]
    if columns is not None and not all(isinstance(word, str) for word in words):
        raise unfit("columns", columns, 'headings by what they hold, like {"shoe": "Table"}')
    order = as_text("order", order, None)
    return LogOptions(
        chosen_roles(columns or {}),
        {*map(setting_named, columns or {})},
        as_flag("burn", burn),
        as_rules(rules),
        order and one_of(order, ORDERS, "order"),
        as_text("no_card", no_card, None),
        as_text("sheet", sheet, None),
    )
