"""These types hold the coups and results of a log, as they were written down."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from .cards import Cards

ORDERS = ("dealt", "hands")
"""A coup's cards are listed in the order dealt, or with Player's hand and then Banker's."""

SHOE_PER = ("line", "column", "file")
"""In a file of results with no header, a shoe is one of these."""

UNKNOWN = "unknown"
"""This takes the place of a winner where coups are missing. It ends any run."""


class ShoeResults(NamedTuple):
    """This holds a shoe's name and the winners of its coups, in order.

    A winner is "banker", "player" or "tie", or its first letter. "unknown" marks missing coups.
    """

    name: str
    winners: Sequence[str]


@dataclass(kw_only=True, slots=True)
class LoggedCoup:
    """This is one coup of a hand log. `read_log` yields them, or you can make your own.

    >>> from baccarat_exact import replay
    >>> next(replay([LoggedCoup(player="9 K", banker="2 2")])).winner
    'player'
    """

    player: Cards
    banker: Cards
    """Both hands are empty if the cards were not recorded."""
    winner: str | None = None
    """This is "banker", "player" or "tie", if the log states who won."""
    table: str = ""
    """Each table has a shoe of its own."""
    shoe: str = ""
    """This is the shoe's id in the log. A new shoe starts whenever it changes at a table."""
    hand: str = ""
    """This is the hand number in the log, if it has one."""
    starts_shoe: bool = False
    """If this is true, the coup is the first of a new shoe, whatever its id."""
    shown: Cards = ()
    """These cards were seen before the coup, outside any hand, as the burn's first card is."""
    labels: dict[str, str] = field(default_factory=dict)
    """These are the log's other cells for this coup, by heading."""
    place: str = ""
    """This names the coup's file and row in messages."""
    fault: str = ""
    """If the coup is invalid, this says why."""
    follows_gap: bool = False
    """This is true if the hand numbers show that coups are missing just before this one."""
    is_next: bool = False
    """This is true for the coup not yet dealt at a table, where the log ends or pauses."""
