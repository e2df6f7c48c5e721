"""The places on the table where a question can look at cards."""

from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from ..game.cards import Card
from ..game.rules import SIDES

ANY = -1


class Place(NamedTuple):
    """A hand, and the turn in which it got a card, from 0. Either may be ANY."""

    side: int
    turn: int = ANY

    @property
    def within(self) -> tuple["Place", ...]:
        """This place, its hand and the whole table."""
        return self, Place(self.side), ANYWHERE


ANYWHERE = Place(ANY)
PLACES = [ANYWHERE, *(Place(side, turn) for side in SIDES for turn in (ANY, 0, 1, 2))]

Laid = tuple[Card, Place]
"""A card and its place."""


def laid(side: int, hand: Iterable[Card]) -> list[Laid]:
    return [(card, Place(side, turn)) for turn, card in enumerate(hand)]


@cache
def told_apart(watched: frozenset[Place]) -> dict[Place, Place]:
    """Each place that is watched, and that place as far as it is told from others."""
    seen = {place: [at for at in place.within if at in watched] for place in PLACES}
    return {place: finest_first[0] for place, finest_first in seen.items() if finest_first}
