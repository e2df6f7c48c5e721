"""This module parses the two hands of a coup, from the cells that hold its cards."""

import re
from collections.abc import Callable
from functools import lru_cache
from itertools import chain

from ...errors import BaccaratError, quoted
from ...game.cards import EVERY_CARD, Card, card_named, parse_cards, suit_named
from ...game.referee import Referee
from ...game.rules import BANKER, NO_CARDS, PLAYER, Hands
from ..header import column_flag
from ..json_rows import decode_json, flatten
from .headings import PLACES, TOTALS
from .rows import LogRows
from .words import FILLERS, normal_id

ParseCards = Callable[[str], tuple[Card, ...]]

COMMON_SPELLINGS = {
    spelling: card for card in EVERY_CARD for spelling in (str(card), str(card).replace("T", "10"))
}
"""Looking these up is much quicker than parsing them."""


def parse_cell(text: str) -> tuple[Card, ...]:
    """Parse the cards in a cell, which may hold JSON."""
    try:
        return tuple([COMMON_SPELLINGS[word] for word in text.upper().replace("-", " ").split()])
    except KeyError:
        return parse_cards(_cards_in_json(text) if re.match(r'[\s\[]*\{\s*"', text) else text)


def _cards_in_json(text: str) -> str:
    try:
        values = flatten({"hand": decode_json(text)})
    except (ValueError, RecursionError):
        raise BaccaratError(f"{quoted(text)} is not valid JSON; correct it") from None
    return values.get("hand", values.get("hand.cards", text))


def card_text(log: LogRows, cells: list[str]) -> str:
    """Return a row's cell of cards. If the log has a suit column, "K" and "hearts" give "KH"."""
    text, suit = cells[log.card_columns[0]], log.cell(cells, "suit")
    card = card_named(text[:40]) if normal_id(suit) else None
    if card is None or not card.rank:
        return text
    letter = suit_named(suit)
    # A suit that is unknown, or that contradicts the card's own, makes an unknown card.
    return card.rank + letter if letter and card.suit in ("", letter) else f"{text}/{suit}"


class HandParser:
    """This parses hands, and drops whatever the log writes for a card that was not drawn."""

    def __init__(
        self, log: LogRows, referee: Referee, no_card: str | None, parse: ParseCards
    ) -> None:
        self._log, self._referee, self._parse = log, referee, parse
        filler = (no_card or "").strip().lower()
        self._filler_card = card_named(filler)
        words = {"x", "xx", "#n/a", "n/a", "nan", "none", "null"}
        words |= {filler} if filler and not self._filler_card else set()
        self._fillers = {*FILLERS, *words, "-1"}
        self._filler_words = re.compile(rf"(?i)(?<!\w)({'|'.join(map(re.escape, words))})(?!\w)")
        self._cards = lru_cache(maxsize=1 << 13)(self._parse_cell)
        self._places = [role for role in PLACES if role in log.columns]

    def _parse_cell(self, text: str) -> tuple[Card, ...]:
        if text.strip().lower() in self._fillers:
            return ()
        try:
            return self._parse(text)
        except BaccaratError:
            return self._parse(self._filler_words.sub(" ", text))

    def parse(self, texts: list[str], order: str | None) -> Hands:
        """Return Player's and Banker's cards, from one cell for the coup or one for each hand or
        card.
        """
        parts = list(map(self._cards, texts))
        filler = self._filler_card
        if not any(parts) or (filler and set(chain(*parts)) == {filler}):
            if "#" in "".join(texts):
                raise BaccaratError("a spreadsheet lost its cards; fill them in")
            return NO_CARDS
        if len(parts) == 1:
            hands = self._split(parts[0], order)
        elif self._places:
            banker = self._places.index("b1")
            if max(map(len, parts)) > 1 or not all(parts[:2] + parts[banker : banker + 2]):
                raise BaccaratError("each of a hand's first two columns needs one card; correct it")
            hands = sum(parts[:banker], ()), sum(parts[banker:], ())
        else:
            hands = parts[PLAYER], parts[BANKER]
            if all(len(text) == 1 and text.isdecimal() for text in texts):
                raise BaccaratError(self._advice_on_totals())
        return self._without_fillers(hands, filler) if filler else hands

    def _advice_on_totals(self) -> str:
        places = zip(TOTALS, self._log.card_columns, strict=False)
        flags = " and ".join(column_flag(role, at + 1) for role, at in places)
        return f"each hand needs two or three cards; if these are totals, add {flags}"

    def _split(self, cards: tuple[Card, ...], order: str | None) -> Hands:
        if len(cards) < 3:
            log = self._log
            flag = ("hand", "") if log.has_row_per_card else ("card", log.card_columns[0] + 1)
            raise BaccaratError(
                "a coup needs more cards; correct the log, or if the cards run on from row to row, "
                f"add {column_flag(*flag)}"
            )
        if order == "hands":
            return self._referee.by_hand(cards)
        is_padded = len(cards) == 6 and self._filler_card in cards[4:]
        if is_padded and self._referee.turn(self._referee.as_dealt(cards[:4])) != PLAYER:
            cards = (*cards[:4], cards[5] if cards[4] == self._filler_card else cards[4])
        return self._referee.as_dealt(cards)

    def _without_fillers(self, hands: Hands, filler: Card) -> Hands:
        """Drop a third card such as 0 that stands for "no card", unless the rules draw one."""
        (player, banker), turn = hands, self._referee.turn
        if player[2:] == (filler,) and turn((player[:2], banker[:2])) != PLAYER:
            player = player[:2]
        if banker[2:] == (filler,) and turn((player, banker[:2])) != BANKER:
            banker = banker[:2]
        return player, banker
