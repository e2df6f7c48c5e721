"""The options that say how to read a hand log."""

from typing import Any

import click

from ..errors import BaccaratError, quoted
from ..game.logged import ORDERS
from .options import bundle, choice, option
from .shoe_options import sheet


def headings_of(columns: tuple[str, ...]) -> dict[str, str]:
    headings: dict[str, str] = {}
    for column in columns:
        role, equals, name = column.partition("=")
        if not equals or headings.setdefault(role.strip().lower(), name.strip()) != name.strip():
            raise BaccaratError(
                f"--column: cannot use {quoted(column)}; give each role once, like shoe=Shuffle"
            )
    return headings


def _reading(
    columns: tuple[str, ...], order: str | None, no_card: str | None, burn: bool
) -> dict[str, Any]:
    """Arguments for `read_log` or `read_results`."""
    headings = headings_of(columns)
    return {"columns": headings, "burn": burn, "order": order, "no_card": no_card, "sheet": sheet()}


log_options = bundle(
    "reading",
    _reading,
    click.option(
        "--column",
        "columns",
        multiple=True,
        metavar="ROLE=NAME",
        help="The heading, or dotted path in JSON, for player_cards, banker_cards, p1 to b3, card, "
        "rank, suit, side, table, shoe, hand, time, winner, player_total or banker_total.",
    ),
    option(
        "--order",
        type=choice(*ORDERS),
        help="Whether a column of whole coups is as dealt, or has Player's hand and then Banker's.",
    ),
    option("--no-card", metavar="TEXT", help="What the log writes for a card that was not drawn."),
    click.option(
        "--burn/--no-burn", help="Whether a shoe begins with the burn.  [default: no-burn]"
    ),
)
