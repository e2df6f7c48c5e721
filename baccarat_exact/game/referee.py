"""This module checks recorded hands against the drawing rules, and splits cards into hands."""

from collections.abc import Sequence
from functools import cache, lru_cache, partial
from typing import NamedTuple

from .cards import Card
from .play import Hand, next_side, winner
from .rules import BANKER, PLAYER, SIDE_NAMES, SIDES, Hands, Rules, printed_cards

_TOO_MANY = 12
"""A coup with this many cards is already invalid, so no more of them are dealt."""

TITLES = [name.title() for name in SIDE_NAMES]


@lru_cache(maxsize=1 << 12)
def _hand_of_values(*values: int) -> Hand:
    return Hand.of(map(Card, values))


def hand_of(cards: Sequence[Card]) -> Hand:
    """Return `Hand.of(cards)` from a cache, since a long log repeats the same few hands."""
    return _hand_of_values(*[card.value for card in cards])


class Score(NamedTuple):
    """This holds the final sizes and totals of the two hands, and the winner."""

    player_size: int
    player_total: int
    banker_size: int
    banker_total: int
    winner: str


class Objection(NamedTuple):
    """This says why two hands are not a valid, finished coup."""

    reason: str
    side: int
    """This is PLAYER or BANKER, whichever has the invalid hand."""
    is_natural: bool = False
    """This is true if a card was drawn after a natural, which no house rules allow."""


class Referee:
    """This validates recorded coups and splits their cards into hands, under one set of rules."""

    def __init__(self, rules: Rules) -> None:
        self.printed = printed_cards(rules)
        self._next_side = lru_cache(maxsize=1 << 15)(partial(next_side, rules))
        self._played = cache(self._play)

    def turn(self, hands: Hands) -> int | None:
        """Return the side that gets the next card, or None if the coup is over."""
        if len(hands[BANKER]) > 3:
            return None
        return self._next_side(hand_of(hands[PLAYER]), hand_of(hands[BANKER]))

    def objection(self, hands: Hands) -> Objection | None:
        verdict = self.verdict(hands)
        return verdict if isinstance(verdict, Objection) else None

    def verdict(self, hands: Hands) -> Score | Objection:
        """Return the score of a valid coup, or else the reason why it is invalid."""
        for side in SIDES:
            hand, printed = hands[side], self.printed[side]
            if not 2 <= len(hand) <= 3:
                return Objection(f"{TITLES[side]} must hold two or three cards", side)
            if printed and not _could_be(hand[0], printed[0]):
                return Objection(f"{TITLES[side]} must begin with the printed {printed[0]}", side)
        player, banker = hands
        return self._played(
            (player[0].value + player[1].value) % 10,
            (banker[0].value + banker[1].value) % 10,
            player[2].value if len(player) == 3 else None,
            banker[2].value if len(banker) == 3 else None,
        )

    def _play(self, player_total: int, banker_total: int, *thirds: int | None) -> Score | Objection:
        """Return a coup's `Score`, or an `Objection` if a hand drew or stood against the rules.

        The totals are those of the first two cards. `thirds` holds the values of Player's and
        Banker's third cards, with None for a hand that stood.
        """
        hands = [Hand(2, player_total), Hand(2, banker_total)]
        for side, third in enumerate(thirds):
            if (self._next_side(*hands) == side) != (third is not None):
                return _objection(side, hands, drew=third is not None)
            if third is not None:
                hands[side] = hands[side].taking(third)
        player, banker = hands
        won = winner(player.total, banker.total)
        return Score(player.size, player.total, banker.size, banker.total, won)

    def given(self, hands: Hands, card: Card) -> Hands:
        """Return the hands with `card` added to the side that draws next.

        If the coup is already over, the card is added to Banker's hand.
        """
        player, banker = hands
        if self.turn(hands) == PLAYER:
            return (*player, card), banker
        return player, (*banker, card)

    def as_dealt(self, cards: Sequence[Card]) -> Hands:
        """Split a coup's cards into hands, given the order in which they left the shoe."""
        hands = self.printed
        for card in cards[:_TOO_MANY]:
            hands = self.given(hands, card)
        return hands

    def by_hand(self, cards: tuple[Card, ...]) -> Hands:
        """Split a coup's cards into hands, given that Player's are listed before Banker's."""
        drawn = cards[:3], cards[3:]
        if len(cards) > 5 or (len(cards) == 5 and self.turn((cards[:2], cards[3:])) == PLAYER):
            return drawn
        return cards[:2], cards[2:]


def _objection(side: int, hands: list[Hand], drew: bool) -> Objection:
    name, hand, other = TITLES[side], hands[side], hands[1 - side]
    if not drew:
        return Objection(f"{name} must draw on {hand.total}", side)
    if hand.is_natural:
        return Objection(f"{name} may not draw to a natural {hand.total}", side, is_natural=True)
    if other.is_natural:
        reason = f"{name} may not draw, as {TITLES[1 - side]} has a natural {other.total}"
        return Objection(reason, side, is_natural=True)
    return Objection(f"{name} may not draw here, on {hand.total}", side)


def _could_be(card: Card, other: Card) -> bool:
    detail = min(card.detail, other.detail)
    return card.seen_by(detail) == other.seen_by(detail)
