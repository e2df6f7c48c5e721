"""This module reads the logs that give each coup its own row, or its own group of rows."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import chain
from typing import NamedTuple, cast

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

_MOST_TEXT = 200
"""A coup with this much text is already invalid, so no more rows are added to it."""


class Unparsed(NamedTuple):
    """This is a coup whose cards and winner are still text."""

    coup: LoggedCoup
    cells: list[str]
    cards: list[str]
    """There is one text for the whole coup, or one for each hand or card, or none."""


class CoupReader:
    """This makes coups of a log's rows. A None among them means that a pipe has paused."""

    def __init__(self, log: LogRows, referee: Referee, hands: HandParser) -> None:
        self._log, self._referee, self._hands = log, referee, hands

    def coups(self, rows: Iterable[Row | None], order: str | None) -> Iterator[LoggedCoup | None]:
        log = self._log
        unparsed = self._gathered(rows, order) if log.has_row_per_card else self._one_per_row(rows)
        if len(log.card_columns) == 1 and "side" not in log.columns and not order:
            order, first = self._prove_order(unparsed)
            unparsed = chain(first, unparsed)
        winners = WinnerParser(log)
        for each in unparsed:
            yield self._parse(each, order, winners) if each else None

    def _parse(self, unparsed: Unparsed, order: str | None, winners: WinnerParser) -> LoggedCoup:
        """Return the coup with its hands and winner parsed, or else with its `fault` set."""
        coup, cells, cards = unparsed
        if coup.fault:
            return coup
        try:
            coup.player, coup.banker = self._hands.parse(cards, order)
        except BaccaratError as error:
            coup.fault = str(error)
            self._refuse_to_skip(coup.place, cells, cards)
        try:
            if self._log.states_winner:
                coup.winner = winners.parse(cells, self._score(coup))
        except BaccaratError as error:
            is_illegal = coup.player and not self._score(coup)
            coup.fault = coup.fault or ("" if is_illegal else str(error))
        return coup

    def _refuse_to_skip(self, place: str, cells: list[str], cards: list[str]) -> None:
        """Refuse an unreadable row that could change the meaning of the rows below it."""
        if set(map(simplify, cells)) == set(map(simplify, self._log.table.header)):
            raise BaccaratError(f"{place}: this is another header; keep the columns in one order")
        if re.search("(?i)shoe|shuffle|靴", " ".join(cards)):
            raise BaccaratError(
                f"{place}: this may start a shoe; write only 'new shoe', or else delete the row"
            )

    def _score(self, coup: LoggedCoup) -> Score | None:
        verdict = self._referee.verdict(cast(Hands, (coup.player, coup.banker)))
        return verdict if isinstance(verdict, Score) else None

    def _one_per_row(self, rows: Iterable[Row | None]) -> Iterator[Unparsed | None]:
        log = self._log
        for row in rows:
            yield row and Unparsed(log.coup(row), row[1], [row[1][at] for at in log.card_columns])

    def _gathered(self, rows: Iterable[Row | None], order: str | None) -> Iterator[Unparsed | None]:
        """Group the rows of a log that has a row for each card or hand into coups."""
        log, held = self._log, dict[str, Unparsed]()
        for row in rows:
            if row is None:
                yield from [held.pop(x) for x in list(held) if self._is_whole(held[x], order)]
                yield from [] if held else [None]
                continue
            table, hand = log.now.table, normal_id(log.cell(row[1], "hand"))
            if last := held.get(table):
                is_new_number = hand not in ("", normal_id(last.coup.hand))
                is_over = is_new_number if "hand" in log.columns else self._is_whole(last, order)
                if is_over or log.starts_shoe or len("".join(last.cards)) > _MOST_TEXT:
                    yield held.pop(table)
            if table not in held:
                cards = ["", ""] if "side" in log.columns else [""]
                held[table] = Unparsed(log.coup(row), list(row[1]), cards)
            self._add(held[table], row[1])
        yield from held.values()

    def _add(self, unparsed: Unparsed, cells: list[str]) -> None:
        """Add one row's card to its coup. The winner and totals may be on any of its rows."""
        (coup, known, cards), log = unparsed, self._log
        known[:] = [old or new for old, new in zip(known, cells, strict=False)]
        if log.cell(cells, "winner") not in ("", log.cell(known, "winner")):
            coup.fault = "the rows of this coup state different winners; correct the log"
        text, side = card_text(log, cells), log.cell(cells, "side")
        name = winner_named(side.rstrip("123")) if "side" in log.columns else "player"
        if text and name not in ("player", "banker"):
            coup.fault = f"unknown side {quoted(side)}; write player or banker"
        cards[BANKER if name == "banker" else PLAYER] += f" {text}"

    def _is_whole(self, unparsed: Unparsed, order: str | None) -> bool:
        """Return whether the rows so far are a whole coup, or have too many cards for one."""
        with suppress(BaccaratError):
            if len(unparsed.cards) == 2 or order == "dealt":
                player, banker = hands = self._hands.parse(unparsed.cards, order)
                return len(player + banker) >= 6 or not self._referee.objection(hands)
        return False

    def _prove_order(
        self, unparsed: Iterator[Unparsed | None]
    ) -> tuple[str, list[Unparsed | None]]:
        """Find whether a column lists cards as "dealt" or by "hands", by trying both on the first
        coups.

        Return that order, and the coups that were read to find it.
        """
        winners = {order: WinnerParser(self._log) for order in ORDERS}
        valid: dict[str, list[LoggedCoup]] = {order: [] for order in ORDERS}
        first: list[Unparsed | None] = []
        for each in unparsed:
            if each is None and len(valid["dealt"]) != len(valid["hands"]):
                first.append(None)
                break
            if each:
                first.append(each)
                for order in ORDERS:
                    coup = self._parse(
                        each._replace(coup=replace(each.coup)), order, winners[order]
                    )
                    valid[order] += [coup] if self._score(coup) and not coup.fault else []
            if len(first) == HEADER_ROWS:
                break
        if len(valid["dealt"]) == len(valid["hands"]) and valid["dealt"] != valid["hands"]:
            raise BaccaratError(
                "a coup's cards could be in the order dealt, or Player's hand and then Banker's; "
                'add `order="dealt"` or `order="hands"`'
            )
        return max(ORDERS, key=lambda order: len(valid[order])), first
