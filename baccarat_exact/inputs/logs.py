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

    `source` is a path, an open stream or a DataFrame. Coups from a pipe are yielded as they arrive.
    `columns` maps a role, such as "player_cards" or "shoe", to a heading or a column number, or to
    "" if the log has no such column. `sheet` and `hidden_rows` apply to workbooks.

    Set `burn` if the log is a plain sequence of cards that begins with the burn. If one column
    holds all of a coup's cards, `order` is "dealt" for dealing order, or "hands" for Player's cards
    followed by Banker's. `no_card` is the log's placeholder for a card that was not drawn.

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

    If the file has no single winner column, `shoe_per` says whether one shoe fills a "line", a
    "column" or the whole "file". The other arguments are the same as for `read_log` and `replay`.
    Any cards in the log are checked against `rules` and `shoe`.

    >>> [len(shoe.winners) for shoe in read_results("examples/results.txt")]
    [79, 80, 78]
    """
    shoe, options = as_shoe(shoe, decks, tens=as_tens(tens)), _options(rules, burn, order, no_card)
    shoe_per = shoe_per and one_of(shoe_per, SHOE_PER, "layout of shoes")
    return read_shoe_results(
        source, shoe, options, reading, shoe_per=shoe_per, skip_faults=skip_faults, tens=tens
    )


def refuse_reading(options: Mapping[str, object]) -> None:
    """Raise an error if any of these file-reading options is set.

    This is called when the log was passed as coups, so that there is no file to read.
    """
    for name, value in options.items():
        if value:
            raise BaccaratError(f"`{name}` is for reading a file; give it with the file's name")


def _options(rules: RulesLike, burn: bool, order: str | None, no_card: str | None) -> LogOptions:
    order = order and one_of(order, ORDERS, "order")
    return LogOptions(as_rules(rules), burn, order, None if no_card is None else str(no_card))
