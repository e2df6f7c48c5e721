"""This module names the positions of cards in a coup, such as Player's third card."""

from collections.abc import Iterable
from functools import cache
from itertools import product, starmap
from typing import NamedTuple

from ..game.cards import Card
from ..game.rules import SIDES

ANY, OPENING = -1, -2


class Place(NamedTuple):
    """A place is one or more card positions: `Place(PLAYER, 2)` is Player's third card.

    `side` or `turn` may be ANY, and `turn` may be OPENING, which means a hand's first two cards.
    """

    side: int
    turn: int = ANY

    def holds(self, other: "Place") -> bool:
        """Return whether this place contains `other`, as Player's hand contains his first card."""
        turns = (ANY, other.turn, OPENING) if other.turn in (0, 1) else (ANY, other.turn)
        return self.side in (ANY, other.side) and self.turn in turns


ANYWHERE, FIRST_FOUR = Place(ANY), Place(ANY, OPENING)
PLACES = [ANYWHERE, FIRST_FOUR, *starmap(Place, product(SIDES, (ANY, OPENING, 0, 1, 2)))]

PlacedCard = tuple[Card, Place]


def placed(side: int, hand: Iterable[Card]) -> list[PlacedCard]:
    """Return (card, position) pairs for a hand, such as (a five, Banker's first card)."""
    return [(card, Place(side, turn)) for turn, card in enumerate(hand)]


@cache
def merged_places(watched: frozenset[Place]) -> dict[Place, Place]:
    """Group together the card positions that a bet does not distinguish.

    `watched` holds the positions that the bet depends on. The result maps each position within
    `watched` to its group. For example, if the bet depends only on Player's hand as a whole,
    Player's first, second and third cards all map to `Place(PLAYER)`.
    """
    seen = {}
    for place in PLACES:
        if around := [each for each in watched if each.holds(place)]:
            turns = {each.turn for each in around}
            turn = place.turn if place.turn in turns else min(turns)  # OPENING rather than ANY
            seen[place] = Place(max(each.side for each in around), turn)
    return seen
