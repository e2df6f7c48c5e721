"""A log's layout, decided once from its header and first rows, and checked against the rest."""

from collections.abc import Iterable, Iterator
from itertools import groupby

from ...errors import BaccaratError, one_of
from ...game.cards import ANY_TEN
from ...game.logged import Pause
from ...game.referee import Referee
from ..log_options import ORDERS, LogOptions
from ..tables import Row
from .cells import CardCells, name_in
from .hands import readings_of
from .headings import NO_HEADER, Header, chosen_roles
from .order import is_sequence, settled_order
from .records import Gatherer, Record, records
from .refusals import ResultsOnly, zero_for_no_card
from .sample import Sample, Trial


class Layout:
    """`rows` has a record for each of the first rows, and `sample` one for each coup in them."""

    def __init__(self, header: Header, rows: list[Row], options: LogOptions) -> None:
        self.header, self.roles, self.options = header, header.roles, options
        self.cells, self.referee = CardCells(options.no_card), Referee(options.rules)
        self.chosen = chosen_roles(options.columns)
        self.order = options.order and one_of(options.order, ORDERS, "order")
        self.gatherer: Gatherer | None = None
        self.rows = self._first_records(rows)
        self.gatherer = self._gatherer()
        self.sample = self._first_records(rows) if self.gatherer else self.rows
        sample = Sample(self.sample, self.roles, self.cells, self.referee)

        is_one_column = self._has_card_column() and "side" not in self.roles
        self.is_sequence = is_one_column and is_sequence(sample, options, header is not NO_HEADER)
        if self.is_sequence:
            self.gatherer, self.sample = None, self.rows
            return
        if options.burn:
            raise BaccaratError("`burn` is for a bare sequence of cards; leave it out")
        if self.order and not is_one_column:
            raise BaccaratError("`order` is for a coup's cards in one column; leave it out")
        if is_one_column and not self.order:
            self.order = "dealt" if header is NO_HEADER else settled_order(sample)
        if self.gatherer:
            self.gatherer.is_as_dealt = self.order == "dealt"

        trial = sample.tried(self.order)
        self._refuse_misreading(trial)
        self.reader, self.winners = trial.reader, trial.winners
        self.has_other_totals = _has_other_totals(trial)
        if self.has_other_totals:
            self.reader.totals = {}

    def records(self, rows: Iterable[Row | Pause]) -> Iterator[Record | Pause]:
        found = records(rows, self.header, self.chosen, self.cells)
        if gatherer := self.gatherer:
            groups = gatherer.groups(found)
            return (each if isinstance(each, Pause) else gatherer.joined(each) for each in groups)
        return found

    def _first_records(self, rows: list[Row]) -> list[Record]:
        return [each for each in self.records(rows) if isinstance(each, Record)]

    def _has_card_column(self) -> bool:
        return "card" in self.roles or "rank" in self.roles

    def _gatherer(self) -> Gatherer | None:
        """A coup takes several rows if they have sides, or mostly share a hand number."""
        has_sides, by_hand = "side" in self.roles, False
        if self._has_card_column() and "hand" in self.roles:
            names = [name_in(row.cells[self.roles["hand"]]) for row in self.rows if row.cards]
            runs = len(list(groupby(filter(None, names))))
            by_hand = (1 if has_sides else 2) * runs < len(names) <= 7 * runs
        if has_sides or by_hand:
            return Gatherer(self.header, self.cells, self.referee, by_hand)
        return None

    def _refuse_misreading(self, trial: Trial) -> None:
        """Refuse, as a whole, a log that would only look like many typing errors."""
        sizes = {len(hand) for coup in trial.coups for hand in coup.hands}
        if sizes == {1} and not self.gatherer:
            if any(card.suit for coup in trial.coups for hand in coup.hands for card in hand):
                raise BaccaratError(
                    "each hand has one card, as if a heading spanned several columns; "
                    "give each column its own, from p1 to b3"
                )
            raise ResultsOnly  # These are totals.
        objection = self.referee.objection
        unlawful = [hands for _, hands in trial.coups if objection(hands)]
        mended = sum(not all(map(objection, readings_of(hands, ANY_TEN))) for hands in unlawful)
        if sizes == {3} and 2 * mended > len(unlawful):
            raise zero_for_no_card()
        trial.winners.require_sense()


def _has_other_totals(trial: Trial) -> bool:
    """Whether the stated totals are mostly wrong, or are those before the third cards."""
    wrong = len(trial.with_wrong_totals())
    before_drawing = not any(
        trial.reader.wrong_total(record, (player[:2], banker[:2]))
        for record, (player, banker) in trial.lawful
    )
    return wrong > max(1, len(trial.lawful) // 2) or (wrong > 0 and before_drawing)
