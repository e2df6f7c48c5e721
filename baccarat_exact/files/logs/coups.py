"""This module reads the layouts that show where each coup ends, in one row or in several."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain
from typing import NamedTuple

from ...errors import BaccaratError, quoted
from ...game.logged import ORDERS, LoggedCoup
from ...game.referee import Referee, Score
from ...game.rules import BANKER, PLAYER, Hands
from ..cells import Row, simplify
from ..header import HEADER_ROWS
from .hands import HandParser, card_text
from .rows import LogRows
from .winners import WinnerParser
from .words import normal_id, winner_named

_MOST_ROWS = 12
"""A coup of this many rows is already invalid, so no more are added to it."""


class Unparsed(NamedTuple):
    """This is a coup whose cards and winner are still text."""

    coup: LoggedCoup
    cells: list[str]
    cards: list[str]
    """There is one text for the whole coup, or one for each hand or card, or none."""


class CoupReader:
    """This turns a log's rows into coups. In every stream here, None is a pause in live input."""

    def __init__(
        self, log: LogRows, referee: Referee, hands: HandParser, order: str | None
    ) -> None:
        self._log, self._referee, self._hands, self._order = log, referee, hands, order

    def coups(self, rows: Iterable[Row | None]) -> Iterator[LoggedCoup | None]:
        log = self._log
        unparsed = self._gathered(rows) if log.has_row_per_card else self._one_per_row(rows)
        if len(log.card_columns) == 1 and "side" not in log.columns and not self._order:
            first = self._find_order(unparsed)
            unparsed = chain(first, unparsed)
        winners = WinnerParser(log, self._referee)
        for each in unparsed:
            yield self._parse(each, winners) if each else None

    def _parse(self, unparsed: Unparsed, winners: WinnerParser) -> LoggedCoup:
        coup, cells, cards = unparsed
        if not coup.fault:
            try:
                coup.player, coup.banker = hands = self._hands.parse(cards, self._order)
                coup.winner = winners.parse(cells, hands)
            except BaccaratError as error:
                coup.fault = str(error)
                coup.winner = None if coup.player else winners.without_cards(cells)
        return coup

    def _one_per_row(self, rows: Iterable[Row | None]) -> Iterator[Unparsed | None]:
        log = self._log
        for row in rows:
            yield row and Unparsed(log.coup(row), row[1], [row[1][at] for at in log.card_columns])

    def _gathered(self, rows: Iterable[Row | None]) -> Iterator[Unparsed | None]:
        """Join the rows of each coup. Its hand number shows where it ends, or else the rules do."""
        log, has_numbers = self._log, "hand" in self._log.columns
        held: dict[str, tuple[Unparsed, int]] = {}
        for row in rows:
            if row is None:
                for table in [table for table in held if self._is_over(held[table][0])]:
                    yield held.pop(table)[0]
                if not held:
                    yield None
                continue
            table, hand = log.now.table, normal_id(log.cell(row[1], "hand"))
            if table in held:
                last, size = held[table]
                is_new_number = hand not in ("", normal_id(last.coup.hand))
                is_over = is_new_number if has_numbers else self._is_over(last)
                if is_over or log.now.starts_shoe or size == _MOST_ROWS:
                    yield held.pop(table)[0]
            if table not in held:
                cards = ["", ""] if "side" in log.columns else [""]
                held[table] = Unparsed(log.coup(row), list(row[1]), cards), 0
            unparsed, size = held[table]
            held[table] = unparsed, size + 1
            self._add(unparsed, row[1])
        yield from (unparsed for unparsed, _ in held.values())

    def _add(self, unparsed: Unparsed, cells: list[str]) -> None:
        """Add one row's card to its coup. The winner and totals may be on any of its rows."""
        (coup, known, cards), log = unparsed, self._log
        known[:] = [old or new for old, new in zip(known, cells, strict=False)]
        if log.cell(cells, "winner") not in ("", log.cell(known, "winner")):
            coup.fault = "the rows of this coup state different winners; correct the log"
        text, side = card_text(log, cells), log.cell(cells, "side")
        name = winner_named(simplify(side).rstrip("123").removesuffix("hand").removesuffix("card"))
        if text and len(cards) == 2 and name not in ("player", "banker"):
            coup.fault = f"unknown side {quoted(side)}; write player or banker"
        elif text:
            at = BANKER if len(cards) == 2 and name == "banker" else PLAYER
            cards[at] = f"{cards[at]} {text}".strip()

    def _is_over(self, unparsed: Unparsed) -> bool:
        """Return whether the rows so far are a whole coup, or can never become a valid one."""
        with suppress(BaccaratError):
            if len(unparsed.cards) == 2 or self._order == "dealt":
                player, banker = hands = self._hands.parse(unparsed.cards, self._order)
                return len(player + banker) >= 6 or not self._referee.objection(hands)
        return False

    def _find_order(self, unparsed: Iterator[Unparsed | None]) -> list[Unparsed | None]:
        """Read coups until the drawing rules prove the order of their cards, and return them.

        One coup that fits only one order proves it if no coup contradicts it. Otherwise it takes a
        lead of two, since one could be a typing error.
        """
        winners = {order: WinnerParser(self._log, self._referee) for order in ORDERS}
        first: list[Unparsed | None] = []
        misfits, orders_differ = dict.fromkeys(ORDERS, 0), False
        for each in unparsed:
            if each:
                first.append(each)
                hands = {order: self._fit(each, order, winners[order]) for order in ORDERS}
                orders_differ |= hands["dealt"] != hands["hands"]
                misfits = {order: misfits[order] + (not hands[order]) for order in ORDERS}
            elif min(misfits.values()) == 0 < max(misfits.values()):
                first.append(None)
                break
            if len(first) == HEADER_ROWS:
                break
        fewest, most = sorted(misfits.values())
        if orders_differ and most - fewest < (2 if fewest else 1):
            raise BaccaratError(
                "a coup's cards could be in the order dealt, or Player's hand and then Banker's; "
                'add `order="dealt"` or `order="hands"`'
            )
        self._order = min(ORDERS, key=misfits.__getitem__)
        return first

    def _fit(self, unparsed: Unparsed, order: str, winners: WinnerParser) -> Hands | None:
        """Return the hands in this order, if they agree with the rules and the rest of the row."""
        with suppress(BaccaratError):
            hands = self._hands.parse(unparsed.cards, order)
            score = self._referee.verdict(hands)
            stated = winners.parse(unparsed.cells, hands)
            if isinstance(score, Score) and stated in (None, score.winner):
                return hands
        return None
