"""This module names the places on the table where a condition can look at cards."""

from collections.abc import Iterable
from functools import cache
from itertools import product, starmap
from typing import NamedTuple

from ..game.cards import Card
from ..game.rules import SIDES

ANY, OPENING = -1, -2


class Place(NamedTuple):
    """A place is a hand, and the turn in which that hand got a card, counted from 0.

    Either may be ANY, and the turn may be OPENING, for the first two.
    """

    side: int
    turn: int = ANY

    def holds(self, other: "Place") -> bool:
        """Return whether this place includes the other, as a hand includes its first card."""
        turns = (ANY, other.turn, OPENING) if other.turn in (0, 1) else (ANY, other.turn)
        return self.side in (ANY, other.side) and self.turn in turns


ANYWHERE, FIRST_FOUR = Place(ANY), Place(ANY, OPENING)
PLACES = [ANYWHERE, FIRST_FOUR, *starmap(Place, product(SIDES, (ANY, OPENING, 0, 1, 2)))]

PlacedCard = tuple[Card, Place]
"""This is a card together with its place."""


def placed(side: int, hand: Iterable[Card]) -> list[PlacedCard]:
    """Pair each card of a hand with its place."""
    return [(card, Place(side, turn)) for turn, card in enumerate(hand)]


@cache
def merged_places(watched: frozenset[Place]) -> dict[Place, Place]:
    """Map each watched place to the widest place that the condition treats the same."""
    seen = {}
    for place in PLACES:
        if around := [each for each in watched if each.holds(place)]:
            turns = {each.turn for each in around}
            turn = place.turn if place.turn in turns else min(turns)  # OPENING rather than ANY
            seen[place] = Place(max(each.side for each in around), turn)
    return seen
