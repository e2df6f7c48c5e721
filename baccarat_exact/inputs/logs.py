"""This module has the public functions that read hand logs and results."""

from collections.abc import Iterator, Mapping
from typing import Unpack

from ..arguments import Source, as_tens
from ..errors import BaccaratError, one_of
from ..files.logs import Log, LogOptions
from ..files.results import read_shoe_results
from ..files.table import Reading
from ..game.logged import ORDERS, SHOE_PER, ShoeResults
from ..game.rules import PUNTO_BANCO
from ..game.shoe import EIGHT_DECKS
from . import Decks, RulesLike, ShoeLike, as_rules, as_shoe


class LogReading(Reading, total=False):
    """These are the options of `read_log`, which every function that reads a log also takes."""

    burn: bool
    order: str | None
    no_card: str | None


def read_log(
    source: Source,
    *,
    rules: RulesLike = PUNTO_BANCO,
    burn: bool = False,
    order: str | None = None,
    no_card: str | None = None,
    **reading: Unpack[Reading],
) -> Log:
    """Return the coups of a hand log as a stream of `LoggedCoup`, for `replay`.

    `source` is a path, an open stream or a DataFrame. From a pipe, each coup comes as it arrives.
    `columns` gives a role, such as "player_cards" or "shoe", its heading or its column's number,
    or "" if no column has it. `sheet` and `hidden_rows` are for workbooks.

    `burn` says that a bare sequence of cards begins with the burn. `order` is "dealt" or "hands",
    for a column of whole coups. `no_card` is what the log writes for a card that was not drawn.

    >>> [coup.winner for coup in read_log("examples/hand-log.csv")][:3]
    ['player', 'banker', 'player']
    """
    return Log(source, _options(rules, burn, order, no_card), reading)


def read_results(
    source: Source,
    shoe: ShoeLike = EIGHT_DECKS,
    *,
    decks: Decks = None,
    rules: RulesLike = PUNTO_BANCO,
    tens: str | None = None,
    shoe_per: str | None = None,
    skip_faults: bool = False,
    burn: bool = False,
    order: str | None = None,
    no_card: str | None = None,
    **reading: Unpack[Reading],
) -> Iterator[ShoeResults]:
    """Yield the winners of each shoe in a log of results, or in anything that `read_log` reads.

    `shoe_per` is "line", "column" or "file", for results that are not in a column of their own.
    The other arguments are those of `read_log` and `replay`. Any cards are checked against the
    `rules` and the `shoe`.

    >>> [len(shoe.winners) for shoe in read_results("examples/results.txt")]
    [79, 80, 78]
    """
    shoe, options = as_shoe(shoe, decks, tens=as_tens(tens)), _options(rules, burn, order, no_card)
    shoe_per = shoe_per and one_of(shoe_per, SHOE_PER, "layout of shoes")
    return read_shoe_results(
        source, shoe, options, reading, shoe_per=shoe_per, skip_faults=skip_faults, tens=tens
    )


def refuse_reading(options: Mapping[str, object]) -> None:
    """Refuse any option for reading a file that was given with a log that is already read."""
    for name, value in options.items():
        if value:
            raise BaccaratError(f"`{name}` is for reading a file; give it with the file's name")


def _options(rules: RulesLike, burn: bool, order: str | None, no_card: str | None) -> LogOptions:
    order = order and one_of(order, ORDERS, "order")
    return LogOptions(as_rules(rules), burn, order, None if no_card is None else str(no_card))
