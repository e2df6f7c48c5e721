"""The coups of a hand log, as they were written down."""

from collections.abc import Callable, Generator, Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from ..errors import BaccaratError
from .cards import Card, Cards
from .referee import Score
from .rules import BANKER, NO_CARDS, PLAYER, Hands
from .shoe import Shoe

ORDERS = ("dealt", "hands")
"""How the cards of a coup can stand in one cell."""

SHOE_PER = ("line", "column", "file")
"""What can make one shoe in a file of bare results."""

UNKNOWN = "unknown"
"""Stands among winners where coups were lost. No run goes on past it."""


class ShoeResults(NamedTuple):
    """Who won each coup of one shoe: "banker", "player" or "tie", or the first letter.

    "unknown" stands where coups were lost.
    """

    name: str
    winners: Sequence[str]


@dataclass(frozen=True, kw_only=True)
class LoggedCoup:
    """One coup of a log. `read_log` gives these, or make your own."""

    player: Cards
    banker: Cards
    """Both hands are empty where the cards were not recorded."""
    winner: str | None = None
    """One of "banker", "player" and "tie", if the log states it."""
    shoe: str = ""
    """A new shoe starts whenever this changes at a table."""
    table: str = ""
    """Each table has a shoe of its own."""
    shown: Cards = ()
    """Cards seen before this coup outside any hand, such as the one that sets the burn."""
    labels: dict[str, str] = field(default_factory=dict)
    place: str = ""
    """Where the coup stands in its file, for error messages."""


@dataclass(slots=True)
class ReadCoup:
    """A `LoggedCoup` as its reader and its checks see it, which may be faulty or yet to come."""

    table: str
    shoe: str
    labels: dict[str, str]
    place: str = ""
    hands: Hands = NO_CARDS
    winner: str | None = None
    shown: tuple[Card, ...] = ()
    fault: str = ""
    is_repeat: bool = False
    """Whether its fault is only to repeat the coup before it, so that none is lost."""
    follows_gap: bool = False
    """Whether the log seems to lack a coup before it."""
    is_awaited: bool = False
    """Whether it is the coup to come at its table, where the log ends or pauses."""

    # `follow` fills these in.
    number: int = field(init=False)
    unseen: Shoe = field(init=False)
    """Before the coup."""
    score: Score | None = None
    """None for a coup that is faulty, was not recorded, or is yet to come."""


class Pause:
    """The rest of the log has yet to arrive, so nothing should be held back for it."""


@dataclass
class Doubt:
    """A row whose shoe is not certain. Where faults are skipped, it is read in one way."""

    place: str
    fault: str
    reading: str


Entry = ReadCoup | Pause | Doubt


class Log(Iterator[LoggedCoup]):
    """Gives the coups, up to the first that is unreadable. `entries` goes on, and tells more."""

    def __init__(self, read: Callable[[dict[str, list[str]]], Iterator[Entry]]) -> None:
        self.ended = False
        self.assumed: dict[str, list[str]] = {}
        """For the user of the coups to fill in. `read` holds the log's settings to it."""
        self.entries = self._followed(read(self.assumed))

    def _followed(self, entries: Iterator[Entry]) -> Generator[Entry, None, None]:
        yield from entries
        self.ended = True

    def __next__(self) -> LoggedCoup:
        for entry in self.entries:
            if isinstance(entry, Pause):
                continue
            if isinstance(entry, Doubt) or entry.fault:
                self.close()
                fix = "; correct the log" if isinstance(entry, Doubt) else ""
                raise BaccaratError(f"{entry.place}: {entry.fault}{fix}")
            if not entry.is_awaited:
                return LoggedCoup(
                    player=entry.hands[PLAYER],
                    banker=entry.hands[BANKER],
                    winner=entry.winner,
                    shoe=entry.shoe,
                    table=entry.table,
                    shown=entry.shown,
                    labels=entry.labels,
                    place=entry.place,
                )
        raise StopIteration

    def close(self) -> None:
        self.entries.close()
