"""This module deals a plain list of cards into coups, by the drawing rules."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from ...errors import BaccaratError, note
from ...game.logged import LoggedCoup
from ...game.procedure import Procedure
from ...game.referee import Referee
from ...game.rules import Hands
from ..cells import Row
from .hands import ParseCards, card_text
from .rows import LogRows
from .words import winner_named


@dataclass
class _Deal:
    """This records how far the cards of one shoe have been dealt."""

    hands: Hands
    awaits_burn: bool
    face_down: int = 0
    is_lost: bool = False
    row: int = 0


def deal_sequence(
    log: LogRows, rows: Iterable[Row | None], referee: Referee, burn: bool, parse: ParseCards
) -> Iterator[LoggedCoup | None]:
    """Yield the coups that the cards make. After an unreadable card, the rest of its shoe is
    skipped.
    """
    deals: dict[str, _Deal] = {}
    for row in rows:
        if row is None:
            yield None
            continue
        if burn and log.marks_burn:
            raise BaccaratError("`burn` does not apply to a log that marks its burn; leave it out")
        if log.starts_shoe:
            _note_unfinished(deals.get(log.now.table), referee, burn)
            deals[log.now.table] = _Deal(referee.printed, burn)
        deal = deals[log.now.table]
        deal.row = row[0]
        try:
            if not (cards := parse(card_text(log, row[1]))):
                raise BaccaratError("it has no card; fill it in or delete it")
        except BaccaratError as error:
            coup, deal.is_lost = log.coup(row), True
            coup.fault = f"{error} (the rest of the shoe cannot be dealt)"
            yield coup
        for card in () if deal.is_lost else cards:
            if deal.awaits_burn:
                deal.awaits_burn, deal.face_down = False, Procedure().face_down(card.value)
                log.now.shown = (card,)
            elif deal.face_down:  # These stay among the unseen cards.
                deal.face_down -= 1
            else:
                deal.hands = referee.given(deal.hands, card)
                if referee.turn(deal.hands) is None:
                    coup = log.coup(row)
                    (coup.player, coup.banker), deal.hands = deal.hands, referee.printed
                    coup.winner = winner_named(log.cell(row[1], "winner"))
                    yield coup
    for deal in deals.values():
        _note_unfinished(deal, referee, burn)


def _note_unfinished(deal: _Deal | None, referee: Referee, burn: bool) -> None:
    if deal and deal.hands != referee.printed and not deal.is_lost:
        advice = "" if burn else "; if the shoe begins with the burn, add `burn=True`"
        note(f"row {deal.row}: the cards end in the middle of a coup, which is left out{advice}")
