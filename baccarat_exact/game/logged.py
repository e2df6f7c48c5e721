"""The coups of a hand log, as they were written down."""

from collections.abc import Generator, Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, TypeVar

from ..errors import BaccaratError
from .cards import Cards

Frozen = TypeVar("Frozen")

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


@dataclass(frozen=True, kw_only=True)
class Unreadable(LoggedCoup):
    """Stands for a coup that could not be read, so that the rest can still be checked."""

    player: Cards = ()
    banker: Cards = ()
    fault: str
    is_repeat: bool = False
    """Whether it only repeats the coup before it, so that none is lost."""


@dataclass(frozen=True, kw_only=True)
class Awaited(LoggedCoup):
    """Stands for the coup to come at a table, where the log ends or pauses."""

    player: Cards = ()
    banker: Cards = ()


def quickly(kind: type[Frozen], **every_field: object) -> Frozen:
    """`kind(**every_field)` in a third of the time: a frozen class sets its fields one by one."""
    made = object.__new__(kind)
    object.__setattr__(made, "__dict__", every_field)
    return made


class Pause:
    """The rest of the log has yet to arrive, so nothing should be held back for it."""


class Gap(NamedTuple):
    """Stands where a log seems to lack a coup, or has a faulty one."""

    table: str
    shoe: str
    winner: str = UNKNOWN


class Doubt(NamedTuple):
    """A row whose shoe is not certain. Where faults are skipped, it is read in one way."""

    place: str
    fault: str
    reading: str


PAUSE = Pause()
Entry = LoggedCoup | Pause | Gap | Doubt


class Log(Iterator[LoggedCoup]):
    """Gives the coups, up to the first that is unreadable. `entries` goes on, and tells more."""

    def __init__(self, entries: Iterator[Entry], assumed: dict[str, list[str]]) -> None:
        self.ended = False
        self.assumed = assumed
        """For the user of the coups to fill in. The reader holds the log's settings to it."""
        self.entries = self._followed(entries)

    def _followed(self, entries: Iterator[Entry]) -> Generator[Entry, None, None]:
        yield from entries
        self.ended = True

    def __next__(self) -> LoggedCoup:
        for entry in self.entries:
            if isinstance(entry, Unreadable | Doubt):
                self.close()
                fix = "; correct the log" if isinstance(entry, Doubt) else ""
                raise BaccaratError(f"{entry.place}: {entry.fault}{fix}")
            if not isinstance(entry, Awaited | Pause | Gap):
                return entry
        raise StopIteration

    def close(self) -> None:
        self.entries.close()
