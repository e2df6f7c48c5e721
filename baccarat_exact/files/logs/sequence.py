"""The bare sequence of a shoe's cards, dealt out by the rules."""

from collections.abc import Iterator

from ...errors import BaccaratError, note
from ...game.cards import Card
from ...game.logged import Entry
from ...game.procedure import Procedure
from ...game.rules import Hands
from ..rows import names_total
from .cells import cards_in, is_remark
from .coups import CoupReader
from .layout import Layout
from .records import Record
from .winners import winner_named

IF_BURN = "if the shoe begins with the burn, say `burn=True`"


class SequenceRows(CoupReader):
    def __init__(self, layout: Layout) -> None:
        super().__init__(layout)
        self._dealers: dict[str, Dealer] = {}

    def carried(self, others: dict[str, int]) -> dict[str, int]:
        roles = self.layout.roles
        return {role: roles[role] for role in ("table", "shoe") if role in roles}

    def mark(self, record: Record) -> bool:
        ends_shoe, cells, roles = super().mark(record), record.cells, self.layout.roles
        if not ends_shoe and (dealer := self._dealers.get(self.places.now.table)):
            has_text = cells[roles.get("card", roles.get("rank", 0))]
            is_total = names_total(next(filter(None, cells), ""))
            if not is_total and (has_text or not any(map(is_remark, cells))):
                dealer.gap = record.number
        return ends_shoe

    def coups(self, record: Record) -> Iterator[Entry]:
        yield from self.places.enter(record)
        place = self.places.now
        place.has_gap = False  # Here that is a fault, which the dealer finds.
        dealer = self._dealers.get(place.table)
        if dealer is None or dealer.shoe != place.shoe:
            if dealer:
                dealer.finish()
            dealer = self._dealers[place.table] = Dealer(self.layout, place.shoe)
            self.changed[place.table] = place
        try:
            for hands in dealer.deal(record):
                coup = self.coup_of(record)
                coup.hands, coup.shown = hands, dealer.shown
                coup.winner = winner_named(record.winner)
                if "shoe" in coup.labels:
                    coup.labels["shoe"] = place.shoe
                yield coup
        except BaccaratError as error:
            yield self.coup_of(record, fault=str(error))
        place.shown = dealer.shown

    def finish(self) -> None:
        for dealer in self._dealers.values():
            dealer.finish()
        super().finish()


class Dealer:
    """Deals one shoe, as its rows arrive."""

    def __init__(self, layout: Layout, shoe: str) -> None:
        self.shoe, self._cells, self._referee = shoe, layout.cells, layout.referee
        self.shown: tuple[Card, ...] = ()
        """The card that set the burn, until the first coup is over."""
        self.gap: int | None = None
        """A row that may have lost its cards, which matters if more of the shoe follows."""
        self._hands, self._burn = self._referee.printed, layout.options.burn
        self._face_down = self._left_over = self._row = 0
        self._is_lost = False
        self._burn_advice = "" if self._burn else f"; {IF_BURN}"

    def deal(self, record: Record) -> Iterator[Hands]:
        """The coups that a row completes."""
        self._row = record.number
        try:
            cards = self._cards(record)
        except BaccaratError as error:
            self._is_lost = True
            consequence = "the rest of the shoe cannot be dealt without it"
            raise BaccaratError(f"{error} ({consequence})") from None
        for card in () if self._is_lost else cards:
            if self._burn:
                self._burn, self.shown = False, (card,)
                self._face_down = Procedure().face_down(card.value)
            elif self._face_down:  # They stay among the unseen cards.
                self._face_down -= 1
            else:
                self._hands = self._referee.given(self._hands, card)
                self._left_over += 1
                if self._referee.turn(self._hands) is None:
                    yield self._hands
                    self._hands, self._left_over, self.shown = self._referee.printed, 0, ()

    def _cards(self, record: Record) -> tuple[Card, ...]:
        gap, self.gap = self.gap, None
        if gap or record.fault:
            raise BaccaratError(record.fault or f"row {gap} has no cards; fill it in or delete it")
        text = record.cards[0]
        if self._cells.is_told or "{" in text:
            return tuple(card for card in self._cells.read(text) if card != self._cells.filler)
        return cards_in(text)  # Here an x could as well be a card that nobody saw.

    def finish(self) -> None:
        if self._left_over and not self._is_lost:
            ending = f"the cards end {self._left_over} into a coup, which is left out"
            note(f"row {self._row}: {ending}{self._burn_advice}")
