"""This module gives the order of play, for code that deals or checks a coup card by card."""

from collections.abc import Iterable
from functools import cache, reduce
from typing import NamedTuple

from .cards import Card
from .rules import BANKER, NATURAL, PLAYER, Rules


class Hand(NamedTuple):
    """This holds all that the drawing rules need to know about a hand."""

    size: int = 0
    total: int = 0
    third: int | None = None
    """This is the value of the hand's third card, if it has one."""

    @classmethod
    def of(cls, cards: Iterable[Card]) -> "Hand":
        return reduce(cls.taking, (card.value for card in cards), cls())

    @cache  # noqa: B019 (there are only a few hundred hands)
    def taking(self, value: int) -> "Hand":
        return Hand(self.size + 1, (self.total + value) % 10, value if self.size == 2 else None)

    @property
    def is_natural(self) -> bool:
        return self.size == 2 and self.total >= NATURAL


def next_side(rules: Rules, player: Hand, banker: Hand) -> int | None:
    """Return the side that gets the next card, or None if the coup is over."""
    if player.size < 2 or banker.size < 2:
        return PLAYER if player.size <= banker.size else BANKER
    if player.is_natural or banker.is_natural or banker.size == 3:
        return None
    if player.size == 2 and rules.player_draws(player.total):
        return PLAYER
    return BANKER if rules.banker_draws(banker.total, player.third) else None


def total(cards: Iterable[Card]) -> int:
    return sum([card.value for card in cards]) % 10


def winner(player_total: int, banker_total: int) -> str:
    if player_total == banker_total:
        return "tie"
    return "player" if player_total > banker_total else "banker"
