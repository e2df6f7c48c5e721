"""A log's layout, decided once from its header and first rows, and checked against the rest."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from itertools import dropwhile, groupby
from typing import NamedTuple

from ...errors import BaccaratError, note, without_notes
from ...game.cards import ANY_TEN, Card
from ...game.logged import ORDERS, Pause
from ...game.referee import Referee
from ...game.rules import PUNTO_BANCO, Rules
from ..headers import Header
from ..loose_cards import card_texts
from ..rows import Row
from .cells import CardCells, marks_new_shoe, name_in
from .gathering import Gatherer
from .hands import HandReader, Trial, readings_of
from .headings import CARD_ROLES, log_header
from .nested import Nesting, nesting_of
from .records import Record, Recorder
from .refusals import NoCards, ZeroForNoCard, refuse_other_files, refuse_tallies, refuse_unused


class LogOptions(NamedTuple):
    """The arguments of `read_log`."""

    chosen: Mapping[str, str]
    """The heading of a role's column, or "" if it has none."""
    waived: Collection[str | None] = ()
    """The settings that nothing in the log is taken to state."""
    burn: bool = False
    rules: Rules = PUNTO_BANCO
    order: str | None = None
    no_card: str | None = None
    sheet: str | None = None
    has_labels: bool = True
    """Whether the other columns will be shown. If not, they get a note."""


AS_FOUND = LogOptions({})

_NO_HEADER = Header(-1, ["cards"], {"card": 0})
"""Stands above loose cards, each line of which is taken as one cell."""


def has_header(sample: list[Row], options: LogOptions) -> bool:
    return _header(sample, options.chosen)[0] is not _NO_HEADER


def _header(sample: list[Row], chosen: Mapping[str, str]) -> tuple[Header, Nesting | None]:
    header = log_header(sample, chosen)
    cards = {header.roles.get(role) for role in CARD_ROLES} if header else set()
    nesting = nesting_of(sample)
    is_nested = nesting and (header is None or cards & nesting.paths.keys())
    if nesting and is_nested and (inner := log_header([*map(nesting.spread, sample)], chosen)):
        return inner, nesting
    return header or _NO_HEADER, None


def _uncommented(row: Row) -> Row:
    """Among loose cards too, a comment that says "new shoe" starts one."""
    cards, _, comment = " ".join(row[1]).partition("#")
    if not marks_new_shoe(comment):
        return row
    if cards.strip():
        note(f"row {row[0]}: a comment beside cards starts no shoe; give it a row of its own")
    return row if cards.strip() else (row[0], [comment])


class Layout:
    """`rows` has a record for each of the first rows, and `sample` one for each coup in them."""

    @without_notes()  # These rows are read again, with notes.
    def __init__(
        self, first: list[Row], options: LogOptions, results: Header | None = None
    ) -> None:
        """`results` is the header of a table that has no cards."""
        self.header, self._nesting = (results, None) if results else _header(first, options.chosen)
        if self.header is _NO_HEADER:
            refuse_other_files(first, options.chosen)
        self.options, self.roles, self.order = options, self.header.roles, options.order
        self.cells, self.referee = CardCells(options.no_card), Referee(options.rules)
        self.recorder = Recorder(self.header, options.chosen, self.cells)
        self.gatherer: Gatherer | None = None
        self.rows = self._first_records(first)
        self.gatherer = self._gatherer()
        self.sample = self._first_records(first) if self.gatherer else self.rows

        is_one_column = bool({"card", "rank"} & self.roles.keys()) and "side" not in self.roles
        self.is_sequence = is_one_column and self._runs_on()
        if self.is_sequence:
            self.gatherer, self.sample = None, self.rows
            self.roles = {role: at for role, at in self.roles.items() if role != "hand"}
        elif not results:
            self._find_hands(first, is_one_column)

    def _find_hands(self, first: list[Row], is_one_column: bool) -> None:
        """Settle how the hands and the winner of a record are read."""
        refuse_unused("a log that is no bare sequence", burn=self.options.burn)
        refuse_unused("a log that parts the hands", order=self.order and not is_one_column)
        self.could_be_sequence = is_one_column and not self.order and len(self.roles) == 1
        if is_one_column and not self.order:
            self.order = "dealt" if self.header is _NO_HEADER else self._likelier_order()
        if self.gatherer:
            self.gatherer.is_as_dealt = self.order == "dealt"

        trial = self._tried(self.order)
        if 2 * len(trial.coups) < len(self.sample) and "winner" not in self.roles:
            refuse_tallies(list(self.below(first))[:2])
        self._refuse_misreading(trial)
        self.reader, self.winners = trial.reader, trial.winners
        self.has_other_totals = trial.has_other_totals()
        if self.has_other_totals:
            self.reader.totals = {}

    def below(self, rows: Iterable[Row]) -> Iterator[Row]:
        """The header, and the rows from there on."""
        if self.header is _NO_HEADER:
            return (
                (number, [text.strip()]) for number, text in card_texts(map(_uncommented, rows))
            )
        if self._nesting:
            rows = map(self._nesting.spread, rows)
        return dropwhile(lambda row: row != self.header[:2], rows)

    def records(self, rows: Iterable[Row | Pause]) -> Iterator[Record | Pause]:
        found = self.recorder.records(rows)
        if gatherer := self.gatherer:
            groups = gatherer.groups(found)
            return (each if isinstance(each, Pause) else gatherer.joined(each) for each in groups)
        return found

    def _first_records(self, first: list[Row]) -> list[Record]:
        return [each for each in self.records(self.below(first)) if isinstance(each, Record)]

    def _gatherer(self) -> Gatherer | None:
        """A coup takes several rows if they have sides, or mostly share a hand number."""
        has_sides, by_hand = "side" in self.roles, False
        if {"card", "rank"} & self.roles.keys() and "hand" in self.roles:
            names = [name_in(row.cells[self.roles["hand"]]) for row in self.rows if row.cards]
            runs = len(list(groupby(filter(None, names))))
            by_hand = (1 if has_sides else 2) * runs < len(names) <= 7 * runs
        if has_sides or by_hand:
            return Gatherer(self.header, self.cells, self.referee, by_hand)
        return None

    def _tried(self, order: str | None) -> Trial:
        return Trial(self.sample, HandReader(self.roles, self.cells, self.referee, order))

    def _column_of_cards(self) -> list[tuple[Card, ...]]:
        return [self.cells.read_or_none(row.cards[0]) or () for row in self.sample if row.cards]

    def _runs_on(self) -> bool:
        """Whether the cards run on from record to record, rather than fill a coup in each."""
        if self.order == "hands":
            return False
        sizes = list(map(len, self._column_of_cards()))
        if self.options.burn or 2 * sum(3 <= size <= 6 for size in sizes) <= len(sizes):
            return True
        if self.order or self.roles.keys() & {"winner", "hand"}:
            return False
        dealt, by_hand = (self._tried(order).fitting for order in ORDERS)
        # Lines of one length may be a long sequence, wrapped, and fit a coup by chance.
        enough = len(sizes) if len(set(sizes[:-1])) <= 1 else 3 * len(sizes) / 4
        is_bare = self.header is _NO_HEADER
        if is_bare and by_hand > max(dealt, 1) and by_hand >= enough:
            raise BaccaratError(
                "each line could be a coup with Player's hand first, or the cards could run on as "
                'dealt; say `order="hands"`, or else put all the cards on one line'
            )
        return max(dealt, by_hand) < max(enough, 4 if is_bare else 2)

    def _likelier_order(self) -> str:
        dealt, by_hand = map(self._tried, ORDERS)
        best, lead = max(dealt.fitting, by_hand.fitting), abs(dealt.fitting - by_hand.fitting)
        is_faultless, coups = best == len(dealt.coups), self._column_of_cards()
        is_padded = all(len(cards) == 6 for cards in coups) and not self.cells.filler
        with_zeros = sum(ANY_TEN in cards[2:] for cards in coups)
        if not is_faultless and is_padded and 2 * with_zeros > len(coups):
            raise ZeroForNoCard
        # Where some coups are faulty, a lead of one could be another typing error.
        if lead >= (1 if is_faultless else 2) or not best or dealt.coups == by_hand.coups:
            return "hands" if by_hand.fitting > dealt.fitting else "dealt"
        raise BaccaratError(
            "a coup's cards could be in the order dealt, or Player's hand and then Banker's; "
            'say `order="dealt"` or `order="hands"`'
        )

    def _refuse_misreading(self, trial: Trial) -> None:
        """Refuse, as a whole, a log that would only look like many typing errors."""
        every_hand = [hand for _, hands in trial.coups for hand in hands]
        sizes = set(map(len, every_hand))
        if sizes == {1} and not self.gatherer:
            if any(card.suit for (card,) in every_hand):
                raise BaccaratError(
                    "each hand has one card, as if a heading spanned several columns; "
                    "give each column its own, from p1 to b3"
                )
            raise NoCards  # These are totals.
        objection = self.referee.objection
        unlawful = [hands for _, hands in trial.coups if objection(hands)]
        mended = sum(not all(map(objection, readings_of(hands, ANY_TEN))) for hands in unlawful)
        if sizes == {3} and 2 * mended > len(unlawful):
            raise ZeroForNoCard
        trial.winners.require_sense()
