"""A log's layout, decided once from its header and first rows, and checked against the rest."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import groupby

from ...analysis.logged import Pause
from ...analysis.referee import Referee, winner_of
from ...errors import BaccaratError, one_of
from ...game.cards import ANY_TEN, Card
from ...game.rules import NO_CARDS, Hands
from ..log_options import ORDERS, LogOptions
from ..tables import Row
from .cells import CardCells, name_in
from .hands import HandReader, readings_of
from .headings import Header, chosen_roles
from .records import Gatherer, Record, records
from .refusals import ResultsOnly
from .winners import Winners

Coups = list[tuple[Record, Hands]]

_ZERO_FOR_NO_CARD = (
    "every hand has three cards, as if 0 stood for a card not drawn, "
    'but 0 is also a card; if it does, say `no_card="0"`'
)


class Layout:
    def __init__(self, header: Header, rows: list[Row], options: LogOptions) -> None:
        """`rows` are the first under the header."""
        self.header, self.roles, self.options = header, header.roles, options
        self.cells, self.referee = CardCells(options.no_card), Referee(options.rules)
        self.chosen = chosen_roles(options.columns)
        self.gatherer: Gatherer | None = None
        self.rows = self.sample = self._first_records(rows)
        self.order = options.order and one_of(options.order, ORDERS, "order")
        has_one_column = "card" in self.roles or "rank" in self.roles
        if has_one_column and ((by_hand := self._is_numbered()) or "side" in self.roles):
            self.gatherer = Gatherer(header, self.cells, self.referee, by_hand)
            self.sample = self._first_records(rows)
        self.is_sequence = False
        if has_one_column and "side" not in self.roles:
            self.is_sequence = self._is_sequence()
            if self.is_sequence:
                self.gatherer, self.sample = None, self.rows
                return
            self._refuse_zeros_in_one_column()
            self.order = self.order or self._settled_order()
            if self.gatherer:
                self.gatherer.is_as_dealt = self.order == "dealt"
        elif self.order:
            raise BaccaratError("`order` is for a coup's cards in one column; leave it out")
        if options.burn:
            raise BaccaratError("`burn` is for a bare sequence of cards; leave it out")
        self.reader = HandReader(self.roles, self.cells, self.referee, self.order)
        self._check(self._coups(self.reader))

    def records(self, rows: Iterable[Row | Pause]) -> Iterator[Record | Pause]:
        found = records(rows, self.header, self.chosen, self.cells)
        if gatherer := self.gatherer:
            groups = gatherer.groups(found)
            return (each if isinstance(each, Pause) else gatherer.joined(each) for each in groups)
        return found

    def _first_records(self, rows: list[Row]) -> list[Record]:
        return [each for each in self.records(rows) if isinstance(each, Record)]

    def _is_numbered(self) -> bool:
        """Whether each hand number mostly covers the rows of one coup."""
        if "hand" not in self.roles or self.options.burn:
            return False
        names = [name_in(row.cells[self.roles["hand"]]) for row in self.rows if row.cards]
        runs = len(list(groupby(filter(None, names))))
        return (1 if "side" in self.roles else 2) * runs < len(names) <= 7 * runs

    def _coups(self, reader: HandReader) -> Coups:
        found = []
        for record in self.sample:
            with suppress(BaccaratError):
                if (hands := reader.hands(record)) != NO_CARDS:
                    found.append((record, hands))
        return found

    def _lawful(self, coups: Coups) -> Coups:
        return [(record, hands) for record, hands in coups if not self.referee.objection(hands)]

    def _read_in(self, order: str) -> tuple[HandReader, Coups]:
        reader = HandReader(self.roles, self.cells, self.referee, order)
        return reader, self._coups(reader)

    def _winners(self, coups: Coups) -> Winners:
        at = self.roles.get("winner")
        return Winners([] if at is None else [(row.cells[at], winner_of(h)) for row, h in coups])

    def _fitting(self, order: str) -> int:
        """How many of the first coups agree with the rules, and with what else their rows say."""
        reader, coups = self._read_in(order)
        lawful = [each for each in self._lawful(coups) if not reader.wrong_total(*each)]
        return len(lawful) - self._winners(lawful).disagreeing

    def _cards_in_one_column(self) -> list[tuple[Card, ...]]:
        return [self.cells.read_or_none(row.cards[0]) or () for row in self.sample if row.cards]

    def _refuse_zeros_in_one_column(self) -> None:
        coups = self._cards_in_one_column()
        is_padded = all(len(cards) == 6 for cards in coups) and not self.cells.filler
        has_zeros = 2 * sum(ANY_TEN in cards[2:] for cards in coups) > len(coups)
        if is_padded and has_zeros and max(map(self._fitting, ORDERS)) < len(coups):
            raise BaccaratError(_ZERO_FOR_NO_CARD)

    def _is_sequence(self) -> bool:
        """Whether the cards run on from row to row, rather than fill a coup in each."""
        sizes = list(map(len, self._cards_in_one_column()))
        if self.options.burn:
            return self.order != "hands"
        if self.order == "hands":
            return False
        if 2 * sum(3 <= size <= 6 for size in sizes) <= len(sizes):
            return not (self.order is None and self.gatherer)
        if self.order or self.gatherer or self.roles.keys() & {"winner", "hand"}:
            return False
        # Lines of one length may be a long sequence, wrapped, and fit a coup by chance.
        dealt, by_hand = map(self._fitting, ORDERS)
        enough = len(sizes) if len(set(sizes[:-1])) <= 1 else 3 * len(sizes) / 4
        if by_hand > max(dealt, 1) and by_hand >= enough and self.header.number < 0:
            raise BaccaratError(
                "each line could be a coup with Player's hand first, or the cards could run on as "
                'dealt; say `order="hands"`, or else put all the cards on one line'
            )
        return max(dealt, by_hand) < max(enough, 4 if self.header.number < 0 else 2)

    def _settled_order(self) -> str:
        if self.header.number < 0:
            return "dealt"
        (worse, _), (better, order) = sorted((self._fitting(each), each) for each in ORDERS)
        dealt, by_hand = (self._read_in(each)[1] for each in ORDERS)
        # One coup in favour will do if none is faulty, as a typing error could explain it.
        if better - worse >= (1 if better == len(dealt) else 2) or not better or dealt == by_hand:
            return order if better > worse else "dealt"
        raise BaccaratError(
            "a coup's cards could be in the order dealt, or Player's hand and then Banker's; "
            'say `order="dealt"` or `order="hands"`'
        )

    def _check(self, coups: Coups) -> None:
        """Refuse, as a whole, a log that would only look like many typing errors."""
        sizes = {len(hand) for _, hands in coups for hand in hands}
        if sizes == {1} and not self.gatherer:  # These are totals.
            raise ResultsOnly
        if self.cells.filler:
            coups = self._coups(self.reader)  # Now that it is known whether the filler is a card.
        lawful = self._lawful(coups)
        if sizes == {3} and 2 * self._mended_without_zeros(coups) > len(coups) - len(lawful):
            raise BaccaratError(_ZERO_FOR_NO_CARD)
        self.winners = self._winners(lawful)
        self.winners.require_sense()
        wrong = [(row, hands) for row, hands in lawful if self.reader.wrong_total(row, hands)]
        before_drawing = not any(
            self.reader.wrong_total(row, (player[:2], banker[:2]))
            for row, (player, banker) in lawful
        )
        self.has_other_totals = len(wrong) > max(1, len(lawful) // 2) or (
            len(wrong) > 0 and before_drawing
        )
        if self.has_other_totals:
            self.reader.totals = {}

    def _mended_without_zeros(self, coups: Coups) -> int:
        return sum(
            not all(map(self.referee.objection, readings_of(hands, ANY_TEN)))
            for _, hands in coups
            if self.referee.objection(hands)
        )
