"""The two hands of a record, whichever way its cells hold them."""

from contextlib import suppress
from itertools import chain, product

from ...errors import BaccaratError
from ...game.cards import Card
from ...game.referee import TITLES, Referee, hand_of, winner_of
from ...game.rules import NO_CARDS, Hands
from .cells import CardCells, no_column, whole_number
from .headings import CARD_ROLES, TOTAL_ROLES
from .records import Record
from .winners import Winners


class HandReader:
    def __init__(
        self, roles: dict[str, int], cells: CardCells, referee: Referee, order: str | None = None
    ) -> None:
        """`order` is for a coup whose cards are all in one cell."""
        self.roles, self.referee, self._cells, self._order = roles, referee, cells, order
        self._places = [role for role in CARD_ROLES[:6] if role in roles]
        self.filler_is_card = False
        """Whether the filler has been seen where only a card can be."""
        self.totals = {side: roles[role] for side, role in enumerate(TOTAL_ROLES) if role in roles}

    def hands(self, record: Record) -> Hands:
        if record.fault:
            raise BaccaratError(record.fault)
        parts = list(map(self._cells.read, record.cards))
        filler = self._cells.filler
        if len(parts) == 2 and not filler:  # The usual case, a cell for each hand
            return parts[0], parts[1]
        if not any(parts) or (filler and set(chain(*parts)) == {filler}):
            return NO_CARDS
        if len(parts) == 1:
            cards = tuple(card for card in parts[0] if card != filler) if filler else parts[0]
            deal = self.referee.as_dealt if self._order == "dealt" else self.referee.by_hand
            return deal(cards)
        hands = self._by_place(parts) if self._places else (parts[0], parts[1])
        return self._without(filler, hands) if filler else hands

    def _by_place(self, parts: list[tuple[Card, ...]]) -> Hands:
        player = self._places.index("b1")
        if max(map(len, parts)) > 1 or not all(parts[:2] + parts[player : player + 2]):
            raise BaccaratError("each of a hand's first two columns needs one card; correct it")
        return sum(parts[:player], ()), sum(parts[player:], ())

    def _without(self, filler: Card, hands: Hands) -> Hands:
        self.filler_is_card |= any(filler in hand[:2] for hand in hands)
        readings = readings_of(hands, filler)
        if self.filler_is_card:  # Then it is a card just where the rules call for one.
            return max(reversed(readings), key=self._lawful_hands)
        return readings[-1]

    def _lawful_hands(self, hands: Hands) -> int:
        objection = self.referee.objection(hands)
        return objection.side if objection else len(hands)

    def wrong_total(self, record: Record, hands: Hands) -> str | None:
        for side, at in self.totals.items():
            stated, actual = whole_number(record.cells[at]), hand_of(hands[side]).total
            if stated is not None and stated % 10 != actual:
                fix = no_column(TOTAL_ROLES[side])
                return f"{TITLES[side]}'s total is {actual}, not {stated}; {fix}"
        return None


def readings_of(hands: Hands, filler: Card) -> list[Hands]:
    """The hands with and without each third card that could be the filler; the last has none."""
    player, banker = ([hand, hand[:2]] if hand[2:] == (filler,) else [hand] for hand in hands)
    return list(product(player, banker))


class Trial:
    """A way of reading hands, tried on the first records of a log."""

    def __init__(self, records: list[Record], reader: HandReader) -> None:
        self.reader = reader
        self.coups = self._readable(records)
        if reader.filler_is_card:  # The coups before the one that showed it were misread.
            self.coups = self._readable(records)
        self._lawful = [coup for coup in self.coups if not reader.referee.objection(coup[1])]
        self._wrong_totals = sum(bool(reader.wrong_total(*coup)) for coup in self._lawful)
        self.winners = Winners((row.winner, winner_of(hands)) for row, hands in self._lawful)
        self.fitting = len(self._lawful) - self._wrong_totals - len(self.winners.disagreeing)
        """How many coups agree with the rules, and with what else their rows say."""

    def _readable(self, records: list[Record]) -> list[tuple[Record, Hands]]:
        found = []
        for record in records:
            with suppress(BaccaratError):
                if (hands := self.reader.hands(record)) != NO_CARDS:
                    found.append((record, hands))
        return found

    def has_other_totals(self) -> bool:
        """Whether the stated totals are mostly wrong, or are those before the third cards."""
        before_drawing = not any(
            self.reader.wrong_total(record, (player[:2], banker[:2]))
            for record, (player, banker) in self._lawful
        )
        return self._wrong_totals > (0 if before_drawing else max(1, len(self._lawful) // 2))
