"""The first records of a log, on which a way of reading it is tried."""

from contextlib import suppress
from typing import NamedTuple

from ...errors import BaccaratError
from ...game.referee import Referee, winner_of
from ...game.rules import NO_CARDS, Hands
from .cells import CardCells
from .hands import HandReader
from .records import Record
from .winners import Winners


class Coup(NamedTuple):
    record: Record
    hands: Hands


class Trial(NamedTuple):
    reader: HandReader
    coups: list[Coup]
    """Those whose cards could be read."""
    lawful: list[Coup]
    winners: Winners

    @property
    def fitting(self) -> int:
        """How many coups agree with the rules, and with what else their rows say."""
        return len(self.lawful) - len(self.with_wrong_totals()) - self.winners.disagreeing

    def with_wrong_totals(self) -> list[Coup]:
        return [coup for coup in self.lawful if self.reader.wrong_total(*coup)]


class Sample(NamedTuple):
    records: list[Record]
    roles: dict[str, int]
    cells: CardCells
    referee: Referee

    def tried(self, order: str | None) -> Trial:
        reader = HandReader(self.roles, self.cells, self.referee, order)
        coups = self._coups(reader)
        if reader.filler_is_card:  # The coups before the one that showed it were misread.
            coups = self._coups(reader)
        lawful = [coup for coup in coups if not self.referee.objection(coup.hands)]
        at = self.roles.get("winner")
        seen = [] if at is None else [(row.cells[at], winner_of(hands)) for row, hands in lawful]
        return Trial(reader, coups, lawful, Winners(seen))

    def _coups(self, reader: HandReader) -> list[Coup]:
        found = []
        for record in self.records:
            with suppress(BaccaratError):
                if (hands := reader.hands(record)) != NO_CARDS:
                    found.append(Coup(record, hands))
        return found
