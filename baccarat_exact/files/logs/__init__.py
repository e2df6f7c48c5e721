"""This package reads hand logs. The headings decide the layout, and the values are only checked."""

from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple

from ...arguments import Source
from ...bets.bet import Bet
from ...errors import BaccaratError, note, quoted
from ...game.cards import Card, parse_cards
from ...game.logged import LoggedCoup
from ...game.mentions import Faults, FirstFew
from ...game.referee import Referee
from ...game.rules import PUNTO_BANCO, Rules
from ...game.shoe import Shoe
from ...output.stream import Stream
from ..cells import Row, row_text
from ..header import column_flag
from ..table import InputTable, Reading, open_table
from .coups import CoupReader
from .hands import HandParser, parse_cell
from .headings import LOG, columns_in_use, with_full_roles
from .rows import LogRows, rows_and_pauses
from .sequence import (
    NAME_THE_CARDS,
    as_lines,
    below_titles,
    deal_sequence,
    first_rows,
    is_aside,
    order_of_lines,
    parse_loose,
    refuse_whole_coups,
)
from .words import names_a_side

__all__ = ["LOG", "Log", "LogOptions", "cards_in_log", "read_coups"]

_IF_RESULTS = "or give a log of results alone to the streaks command"
_NO_CARDS = f"{NAME_THE_CARDS}, {_IF_RESULTS}"


class LogOptions(NamedTuple):
    """These are the arguments of `read_log` that say how a log writes its cards."""

    rules: Rules = PUNTO_BANCO
    burn: bool = False
    order: str | None = None
    no_card: str | None = None

    def refuse(self, layout: str, *names: str) -> None:
        """Refuse any of the named options that was given, since this layout has no use for it."""
        for name in names:
            if getattr(self, name):
                raise BaccaratError(f"`{name}` does not apply to {layout}; leave it out")


class Log(Stream[LoggedCoup]):
    """This is the stream of a log's coups. It raises an error at the first unreadable one."""

    def __init__(self, source: Source, options: LogOptions, reading: Reading) -> None:
        super().__init__(self._read(source, options, reading))
        self.has_ended = False

    def _read(
        self, source: Source, options: LogOptions, reading: Reading
    ) -> Iterator[LoggedCoup | None]:
        with open_table(source, LOG, **with_full_roles(reading)) as table:
            self._stated, has_cards = table.stated, False
            for coup in read_coups(table, options):
                if coup:
                    coup.place = f"{table.name}: {coup.place}"
                    has_cards = has_cards or bool(coup.player or coup.fault)
                yield coup
            if not has_cards:
                raise BaccaratError(
                    f"the log holds no cards; add those of at least one coup, {_IF_RESULTS}"
                )
        self.has_ended = True

    def __next__(self) -> LoggedCoup:
        coup: LoggedCoup = next(each for each in self.source if each and not each.is_next)
        if coup.fault:
            self.close()
            raise BaccaratError(f"{coup.place}: {coup.fault}")
        return coup

    def for_replay(self, shoe: Shoe, bets: list[Bet], rules: Rules) -> Iterator[LoggedCoup | None]:
        """Yield what `read_coups` does, and refuse stated settings that differ from these."""
        self.first()  # This opens the file.
        self._stated.check(shoe, bets, rules)
        yield from self.source


def read_coups(
    table: InputTable, options: LogOptions, rows: Iterator[Row | None] | None = None
) -> Iterator[LoggedCoup | None]:
    """Yield the coups of an open log, with the faulty ones, and None where live input pauses.

    Before each pause and at the end comes the coup not yet dealt at each table. `rows` takes the
    place of the table's own rows, if the caller has already begun to read them.
    """
    columns, referee = columns_in_use(table), Referee(options.rules)
    rows, order, parse = rows or rows_and_pauses(table), options.order, parse_cell
    if not columns and not table.header:
        first = below_titles(table, first_rows(rows), _NO_CARDS)
        _refuse_results(first)
        order = order_of_lines(first, referee, options.burn, order)
        rows, parse = as_lines(chain(first, rows)), parse_loose
        columns = {"cards" if order else "card": 0}
    log = LogRows(table, columns)
    is_one_column = len(log.card_columns) == 1 and "side" not in columns
    if is_one_column and not log.has_row_per_card and "cards" not in columns and not order:
        options.refuse("a sequence of cards", "no_card")
        refuse_tallies(table, "give each card a row")
        if table.chosen.get("card") and not options.burn:
            first = first_rows(rows)
            refuse_whole_coups(log, first, referee)
            rows = chain(first, rows)
        coups = deal_sequence(log, log.data(rows), referee, options.burn, parse)
    else:
        options.refuse("a log that shows where each coup ends", "burn")
        if not is_one_column:
            options.refuse("a log that has the hands apart", "order")
        hands = HandParser(log, referee, options.no_card, parse)
        coups = CoupReader(log, referee, hands, order).coups(log.data(rows))
    for coup in coups:
        if coup is None:
            yield from log.next_coups()
        yield coup
    yield from log.next_coups()


def refuse_tallies(table: InputTable, fix: str) -> None:
    """Refuse a column such as `count`, since a row could then stand for several cards or coups."""
    if "tally" in table.columns:
        heading = "".join(table.header[table.columns["tally"] :][:1])
        raise BaccaratError(
            f"the column {quoted(heading)} could hold tallies, which show no order, or the lengths "
            f"of runs; {fix}, or if it holds neither add {column_flag('tally', '')}"
        )


def _refuse_results(first: list[Row | None]) -> None:
    """Refuse a file with no header as a whole, if its first line has a result such as B."""
    for number, cells in [row for row in first if row and not is_aside(row[1])][:1]:
        if names_a_side(row_text(cells)):
            raise BaccaratError(
                f"there is no known header, and row {number} is not a list of cards; {_NO_CARDS}"
            )


def cards_in_log(table: InputTable) -> list[Card]:
    """Return all the cards in a hand log, which must be of one shoe."""
    cards: list[Card] = []
    faults, unrecorded, shoes = Faults("coup"), FirstFew(), 0
    for coup in read_coups(table, LogOptions()):
        if coup and not coup.is_next:
            shoes += coup.starts_shoe
            cards += parse_cards(coup.player) + parse_cards(coup.banker)
            if coup.fault:
                faults.add(coup.place, coup.fault)
            elif not coup.player:
                unrecorded.add(coup.place)
    faults.finish()
    if shoes > 1:
        raise BaccaratError(
            f"this is a hand log of {shoes} shoes; keep the rows of one, or give it to 'replay'"
        )
    note_unrecorded(unrecorded)
    return cards


def note_unrecorded(places: FirstFew) -> None:
    if places:
        count = places.of("coup")
        note(f"left out {count} whose cards were not recorded, and stay unseen ({places})")
