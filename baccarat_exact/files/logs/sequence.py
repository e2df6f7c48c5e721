"""The bare sequence of a shoe's cards, dealt out by the rules."""

from collections.abc import Iterator

from ...errors import BaccaratError, note
from ...game.cards import Card, parse_cards
from ...game.logged import LoggedCoup, Unreadable
from ...game.procedure import Procedure
from .layout import Layout
from .records import Record
from .winners import winner_named


class Dealer:
    """Deals one shoe, as its rows arrive."""

    def __init__(
        self, layout: Layout, shoe: str, table: str, labels: dict[str, str], file: str
    ) -> None:
        self._cells, self._referee = layout.cells, layout.referee
        self.shoe, self._table, self._labels, self._file = shoe, table, labels, file
        self.shown: tuple[Card, ...] = ()
        self._burn, self._winner_at = layout.options.burn, layout.roles.get("winner")
        self._hands = self._referee.printed
        self._face_down = self._left_over = self._row = 0
        self._is_lost = False
        self.gap: int | None = None
        """A row that may have lost its cards, which matters if more of the shoe follows."""

    def deal(self, record: Record) -> Iterator[LoggedCoup]:
        self._row, place = record.number, f"{self._file}row {record.number}"
        try:
            cards = self._cards(record)
        except BaccaratError as error:
            self._is_lost = True
            fault = f"{error} (the rest of the shoe cannot be dealt without it)"
            yield Unreadable(fault=fault, shoe=self.shoe, table=self._table, place=place)
        if self._is_lost:
            return
        for card in cards:
            if self._burn:
                self._burn, self.shown = False, (card,)
                self._face_down = Procedure().face_down(card.value)
            elif self._face_down:  # They stay among the unseen cards.
                self._face_down -= 1
            else:
                self._hands = self._referee.given(self._hands, card)
                self._left_over += 1
                if self._referee.turn(self._hands) is None:
                    yield self._coup(record, place)

    def _cards(self, record: Record) -> tuple[Card, ...]:
        gap, self.gap = self.gap, None
        if gap or record.fault:
            raise BaccaratError(record.fault or f"row {gap} has no cards; fill it in or delete it")
        if self._cells.is_told:
            cards = self._cells.read(record.cards[0])
            return tuple(card for card in cards if card != self._cells.filler)
        # Here an x could as well be a card that nobody saw.
        text = record.cards[0]
        return self._cells.read(text) if "{" in text else parse_cards(text)

    def _coup(self, last: Record, place: str) -> LoggedCoup:
        coup = LoggedCoup(
            player=self._hands[0],
            banker=self._hands[1],
            winner=None if self._winner_at is None else winner_named(last.cells[self._winner_at]),
            shoe=self.shoe,
            table=self._table,
            shown=self.shown,
            labels=dict(self._labels),
            place=place,
        )
        self._hands, self._left_over, self.shown = self._referee.printed, 0, ()
        return coup

    def finish(self) -> None:
        if self._left_over and not self._is_lost:
            note(f"row {self._row}: the cards end {self._left_over} into a coup, which is left out")
