"""This module reads a row's winner and totals, and checks them against its cards."""

from contextlib import suppress

from ...errors import BaccaratError, quoted
from ...game.play import winner
from ...game.referee import TITLES, Referee, Score
from ...game.rules import NO_CARDS, Hands
from ..header import column_flag
from .headings import TOTALS
from .rows import LogRows
from .words import FILLERS, normal_id, results_in, whole_number, winner_named


class WinnerParser:
    """This parses winners. A code, such as 0, means the outcome that it first stands beside."""

    def __init__(self, log: LogRows, referee: Referee) -> None:
        self._log, self._referee = log, referee
        self._has_totals = bool(log.columns.keys() & TOTALS)
        self._codes: dict[str, str] = {}
        self._outcomes_seen: set[str] = set()

    def parse(self, cells: list[str], hands: Hands) -> str | None:
        """Return the winner that a row states, and refuse totals that its cards contradict."""
        word = self._log.cell(cells, "winner")
        stated = winner_named(word) or self._codes.get(normal_id(word))
        is_new_code = not stated and normal_id(word) not in FILLERS
        if stated:
            self._outcomes_seen.add(stated)
        if not (is_new_code or self._has_totals):
            return stated
        if hands == NO_CARDS:
            actual = self._by_totals(cells)
        elif isinstance(score := self._referee.verdict(hands), Score):
            actual = self._check_totals(cells, score)
        else:
            return self.without_cards(cells)  # `check_coups` says what is wrong with the hands.
        if is_new_code:
            return self._learn(word, actual)
        if stated and actual and stated != actual:
            raise BaccaratError(f"the result is {actual}, not {stated}; correct the log")
        return stated or actual

    def without_cards(self, cells: list[str]) -> str | None:
        """Return the winner of a coup whose cards are invalid, if the rest of its row is clear."""
        with suppress(BaccaratError):
            return self.parse(cells, NO_CARDS)
        return None

    def _totals(self, cells: list[str]) -> list[int | None]:
        totals = []
        for role in TOTALS:
            total = whole_number(cell := self._log.cell(cells, role))
            if (total is None or total > 27) and cell.lower() not in {*FILLERS, "x"}:
                raise BaccaratError(f"{quoted(cell)} is not a total; {self._fix(role)}")
            totals.append(None if total is None else total % 10)
        return totals

    def _by_totals(self, cells: list[str]) -> str | None:
        player, banker = self._totals(cells)
        if player is None or banker is None:
            if player != banker and self._log.columns.keys() >= set(TOTALS):
                raise BaccaratError("it has one total and no cards; correct the log")
            return None
        # Programs fill the totals with 0 where no cards were dealt.
        return None if player == banker == 0 and self._log.has_cards else winner(player, banker)

    def _check_totals(self, cells: list[str], score: Score) -> str:
        actual_totals = score.player_total, score.banker_total
        for side, (stated, actual) in enumerate(
            zip(self._totals(cells), actual_totals, strict=True)
        ):
            if stated not in (None, actual):
                problem = f"{TITLES[side]}'s total is {actual}, not {stated}"
                raise BaccaratError(f"{problem}; {self._fix(TOTALS[side])}")
        return score.winner

    def _learn(self, word: str, actual: str | None) -> str | None:
        # Each outcome has only one code, or a typing error would pass for another.
        if actual and actual not in self._outcomes_seen:
            self._outcomes_seen.add(actual)
            return self._codes.setdefault(normal_id(word), actual)
        if self._log.has_cards and not actual and len(word) <= 2:
            return None  # The cards of later coups may yet show what this code means.
        fix = self._fix("winner", "write banker, player or tie")
        if results_in(word) and not self._log.has_cards:
            fix = 'give each coup a row, or if each row is a shoe add `shoe_per="line"`'
        raise BaccaratError(f"unknown winner {quoted(word)}; {fix}")

    def _fix(self, role: str, fix: str = "correct the log") -> str:
        if role in self._log.table.chosen or not self._log.has_cards:
            return fix
        return f"{fix}, or set the column aside with {column_flag(role, '')}"
