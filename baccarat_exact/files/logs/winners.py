"""This module reads a row's winner and totals, and checks them against its cards."""

from ...errors import BaccaratError, quoted
from ...game.play import winner
from ...game.referee import Score
from ..header import column_flag
from .headings import TOTALS
from .rows import LogRows
from .words import FILLERS, normal_id, whole_number, winner_named


class WinnerParser:
    """This parses a log's winners. A code such as 0 is learnt from the first coup that has it."""

    def __init__(self, log: LogRows) -> None:
        self._log, self._meanings = log, dict[str, str]()
        self._totals = [(side, role) for side, role in enumerate(TOTALS) if role in log.columns]

    def parse(self, cells: list[str], score: Score | None) -> str | None:
        """Return who won a row's coup. `score` is that of its cards, if it has valid ones."""
        totals = {side: self._total(cells, role, score, side) for side, role in self._totals}
        player, banker = totals.get(0), totals.get(1)
        actual = score.winner if score else None
        if player is not None and banker is not None:
            actual = winner(player, banker)
        word = normal_id(cell := self._log.cell(cells, "winner"))
        if word in FILLERS:
            return actual
        if word not in self._meanings:
            # Each outcome has only one code, or a typing error would pass for another.
            is_free = actual not in self._meanings.values()
            if not (meaning := winner_named(word) or (actual if is_free else None)):
                raise self._error(f"unknown winner {quoted(cell)}", "winner")
            self._meanings[word] = meaning
        if actual and actual != self._meanings[word]:
            raise self._error(f"the result is {actual}, not {self._meanings[word]}", "winner")
        return self._meanings[word]

    def _total(self, cells: list[str], role: str, score: Score | None, side: int) -> int | None:
        total = whole_number(cell := self._log.cell(cells, role))
        if cell.lower() in FILLERS:
            return None
        if total is None or total > 9:
            raise self._error(f"{quoted(cell)} is not a total from 0 to 9", role)
        if score and total != (actual := (score.player_total, score.banker_total)[side]):
            raise self._error(
                f"{('Player', 'Banker')[side]}'s total is {actual}, not {total}", role
            )
        return total

    def _error(self, problem: str, role: str) -> BaccaratError:
        can_ignore = self._log.card_columns and role not in self._log.table.chosen
        other_fix = f", or set the column aside with {column_flag(role, '')}" if can_ignore else ""
        return BaccaratError(f"{problem}; correct the log{other_fix}")
