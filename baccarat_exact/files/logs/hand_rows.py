"""A log with a record for each coup, whose hands are held to what else the record says."""

from collections.abc import Iterator

from ...errors import BaccaratError, note
from ...game.logged import Entry
from ...game.referee import winner_of
from ...game.rules import NO_CARDS, Hands
from .cells import name_in, whole_number
from .coups import CoupReader
from .layout import Layout
from .records import Record
from .refusals import NoCards
from .sequence import IF_BURN
from .winners import winner_by_totals


class HandRows(CoupReader):
    def __init__(self, layout: Layout) -> None:
        super().__init__(layout)
        self._has_cards = False
        if layout.has_other_totals:
            note("the stated totals are not the hands' final totals, so they are not checked")
        known = {at for role, at in layout.roles.items() if role != "hand"}
        could_part = set(self.labels.values()) - known
        if could_part and not self.places.can_part and "shoe" not in layout.options.chosen:
            note('the log is read as one shoe; `columns={"shoe": "NAME"}` would part it')

    def carried(self, others: dict[str, int]) -> dict[str, int]:
        gatherer = self.layout.gatherer
        varying = gatherer.varying(self.layout.rows) if gatherer else set()
        return {name: at for name, at in others.items() if at not in varying}

    def is_marker(self, record: Record) -> bool:
        """A row with no cards is still a coup if it says who won, or what the totals were."""
        if record.cards or self.layout.winners.known(record.winner):
            return False
        # Programs write totals of 0 in rows that are no coups.
        totals = [record.cells[at] for at in self.layout.reader.totals.values()]
        return not (any(map(whole_number, totals)) and self._stated_winner(record))

    def coups(self, record: Record) -> Iterator[Entry]:
        if record.cells == self.places.now.last and self.places.hand_at is not None:
            self.places.reach(record)
            coup = self.coup_of(record, "it repeats the coup before it; delete one of them")
            coup.is_repeat, self.places.now.has_gap = True, coup.follows_gap
        else:
            yield from self.places.enter(record)
            coup = self.coup_of(record)
            try:
                coup.hands = self.layout.reader.hands(record)
                coup.winner = self._winner(record, coup.hands)
            except BaccaratError as error:
                coup.fault, coup.winner = str(error), self._stated_winner(record)
        self._has_cards |= bool(coup.fault) or coup.hands != NO_CARDS
        yield coup

    def finish(self) -> None:
        super().finish()
        if not self._has_cards:
            raise NoCards
        self.layout.winners.note_codes()

    def _winner(self, record: Record, hands: Hands) -> str | None:
        layout = self.layout
        is_stated = record.winner and name_in(record.winner)
        winner = layout.winners.known(record.winner) if is_stated else None
        is_new_code = is_stated and winner is None
        could_be_burn = layout.could_be_sequence and self.places.now.rows == 1
        if not (is_new_code or layout.reader.totals or could_be_burn):
            return winner
        if objection := layout.referee.objection(hands):
            if could_be_burn:
                raise BaccaratError(f"{objection.reason}; correct the log, or {IF_BURN}")
            return self._stated_winner(record)  # `replay` says what is wrong with the hands.
        if fault := layout.reader.wrong_total(record, hands):
            raise BaccaratError(fault)
        return layout.winners.learnt(record.winner, winner_of(hands)) if is_new_code else winner

    def _stated_winner(self, record: Record) -> str | None:
        """By the winner column or the totals, unless they disagree."""
        by_totals = winner_by_totals(record.cells, self.layout.reader.totals.values())
        found = {self.layout.winners.known(record.winner), by_totals} - {None}
        return found.pop() if len(found) == 1 else None
