"""This module defines the options that describe the format of the cards in a hand log."""

from typing import TYPE_CHECKING

import click

from ..game.logged import ORDERS
from .options import choice, option, option_group
from .shoe_options import reading

if TYPE_CHECKING:
    from ..inputs.logs import LogReading


def _log_reading(order: str | None, no_card: str | None, burn: bool) -> "LogReading":
    return {**reading(), "order": order, "no_card": no_card, "burn": burn}


log_options = option_group(
    "reading",
    _log_reading,
    option(
        "--order",
        type=choice(*ORDERS),
        help="Whether a whole coup is listed as dealt, or as Player's hand and then Banker's.",
    ),
    option("--no-card", metavar="TEXT", help="What the log writes for a card that was not drawn."),
    click.option(
        "--burn/--no-burn",
        help="Whether each shoe in a bare sequence begins with the burn.  [default: no-burn]",
    ),
)
