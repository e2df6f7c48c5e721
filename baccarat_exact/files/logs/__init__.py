"""This package reads hand logs. The headings decide the layout, and the values are only checked."""

from collections.abc import Iterable, Iterator
from itertools import chain
from typing import NamedTuple

from ...arguments import Source
from ...bets.bet import Bet
from ...errors import BaccaratError, note
from ...game.cards import Card, parse_cards
from ...game.faults import Faults, FirstFew
from ...game.logged import LoggedCoup
from ...game.referee import Referee
from ...game.rules import PUNTO_BANCO, Rules
from ...game.shoe import Shoe
from ...output.stream import Stream
from ..cells import Row
from ..header import column_flag
from ..table import InputTable, Reading, open_table
from .coups import CoupReader
from .hands import HandParser, ParseCards, parse_cell
from .headings import LOG, columns_in_use, with_full_roles
from .lines import NO_HEADER, as_lines, begins_with_coup, first_lines, parse_loose
from .rows import LogRows
from .sequence import deal_sequence

__all__ = ["LOG", "Log", "LogOptions", "cards_in_log", "read_coups"]


class LogOptions(NamedTuple):
    """These are the arguments of `read_log` that say how a log writes its cards."""

    rules: Rules = PUNTO_BANCO
    burn: bool = False
    order: str | None = None
    no_card: str | None = None

    def refuse(self, layout: str, *names: str) -> None:
        """Raise an error if the user gave any of these options, which this log cannot use."""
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
                    "the log holds no cards; add some, or give results alone to the streaks command"
                )
        self.has_ended = True

    def __next__(self) -> LoggedCoup:
        coup: LoggedCoup = next(each for each in self.source if each and not each.is_next)
        if coup.fault:
            self.close()
            raise BaccaratError(f"{coup.place}: {coup.fault}")
        return coup

    def for_replay(self, shoe: Shoe, bets: list[Bet], rules: Rules) -> Iterator[LoggedCoup | None]:
        """Yield the coups, faulty ones too, after checking any decks or payouts that the log
        states.
        """
        self.first()  # This opens the file.
        self._stated.check(shoe, bets, rules)
        yield from self.source


def read_coups(
    table: InputTable, options: LogOptions, rows: Iterator[Row | None] | None = None
) -> Iterator[LoggedCoup | None]:
    """Yield the coups of an open log, including faulty ones. None means that a pipe has paused.

    Before each None, and at the end, a coup with no cards is yielded for each gaming table, so that
    the odds of its next coup can be shown. A caller that has already read some of the table's rows
    passes them all as `rows`.
    """
    columns, rows = columns_in_use(table), rows or _rows_and_pauses(table)
    if columns or table.header:
        return _read_columns(table, columns, rows, options)
    return _read_lines(table, rows, options)


def _rows_and_pauses(table: InputTable) -> Iterator[Row | None]:
    if table.is_paused():
        yield None
    for row in table.rows(keep=lambda cells: True):
        yield row
        if table.is_paused():
            yield None


def _read_lines(
    table: InputTable, rows: Iterator[Row | None], options: LogOptions
) -> Iterator[LoggedCoup | None]:
    """Read a file with no header, whose cards are in the order dealt.

    If its first line has 4 to 6 cards, it might list hands instead, so each line must be a coup.
    """
    first = first_lines(table, rows)
    lines = as_lines(chain(first, rows))
    try:
        has_coup_per_line = begins_with_coup(first) and not (options.order or options.burn)
    except BaccaratError as error:
        raise BaccaratError(f"{error}. {NO_HEADER}") from None
    if not has_coup_per_line:
        yield from _read_columns(table, {"card": 0}, lines, options, parse_loose)
        return
    referee, options = Referee(options.rules), options._replace(order="dealt")
    for coup in _read_columns(table, {"cards": 0}, lines, options, parse_loose):
        if coup and not coup.is_next:
            hands = parse_cards(coup.player), parse_cards(coup.banker)
            if referee.objection(hands):
                problem = coup.fault or "it is not a coup as dealt"
                raise BaccaratError(f"{coup.place}: {problem}. {NO_HEADER}")
        yield coup


def _read_columns(
    table: InputTable,
    columns: dict[str, int],
    rows: Iterable[Row | None],
    options: LogOptions,
    parse: ParseCards = parse_cell,
) -> Iterator[LoggedCoup | None]:
    """Yield the coups in some rows. `columns` says what each column holds, like {"cards": 0}."""
    log, referee = LogRows(table, columns, options.order), Referee(options.rules)
    if "tally" in columns and (log.is_sequence or not log.card_columns):
        raise BaccaratError(
            f"column {columns['tally'] + 1} could hold tallies, which show no order, or the "
            "lengths of runs; give each its own row, or if the column holds neither add "
            + column_flag("tally", "")
        )
    if log.is_sequence:
        options.refuse("a sequence of cards", "no_card")
        coups = deal_sequence(log, log.data(rows), referee, options.burn, parse)
    else:
        options.refuse("a log that shows where each coup ends", "burn")
        if len(log.card_columns) != 1 or "side" in columns:
            options.refuse("a log with no column of whole coups", "order")
        hands = HandParser(log, referee, options.no_card, parse)
        coups = CoupReader(log, referee, hands).coups(log.data(rows), options.order)
    for coup in coups:
        if coup is None:
            yield from log.next_coups()
        yield coup
    yield from log.next_coups()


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
