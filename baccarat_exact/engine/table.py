"""A coup in progress, remembered only as far as the rules or a bet can tell it from another."""

from collections.abc import Iterable
from functools import cache, lru_cache
from typing import NamedTuple

from ..game.cards import Card
from ..game.play import Hand
from ..game.rules import BANKER, PLAYER, SIDES, Hands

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
LAST = Place(BANKER, 2)
"""No card follows this one, so what only the rules need can then be forgotten."""

PLACES = [ANYWHERE, *(Place(side, turn) for side in SIDES for turn in (ANY, 0, 1, 2))]

Laid = tuple[Card, Place]
"""A card and its place."""


def laid(side: int, hand: Iterable[Card]) -> list[Laid]:
    return [(card, Place(side, turn)) for turn, card in enumerate(hand)]


class Watch(NamedTuple):
    """What a question needs to know of a coup."""

    places: frozenset[Place] = frozenset()
    """Where it looks at the cards themselves."""
    itemised: bool = False
    """Whether it needs the multiset of all the values drawn."""
    plays_out: bool = True
    """False if it looks at some of the opening cards and at nothing else."""
    alike: tuple[Card, ...] = ()
    """If it asks only about values: for each, the first card that it does not tell from it."""

    def sees(self, place: Place) -> Place | None:
        """The place as far as it is told from others, or None if nobody looks there."""
        return _seen(self.places, place)


class Table(NamedTuple):
    player: Hand = Hand()
    banker: Hand = Hand()
    player_cards: tuple[Laid, ...] = ()
    banker_cards: tuple[Laid, ...] = ()
    """Only the cards that are watched, sorted."""

    def hand(self, side: int) -> Hand:
        return self.player if side == PLAYER else self.banker

    def given(self, card: Card, place: Place, watch: Watch) -> "Table":
        """This table with one more card."""
        player, banker, player_cards, banker_cards = self
        seen = watch.alike[card.value] if watch.alike else card, watch.sees(place)
        if place.side == PLAYER:
            player, player_cards = player.taking(card.value), _with(player_cards, *seen)
        else:
            banker, banker_cards = banker.taking(card.value), _with(banker_cards, *seen)
        if place == LAST:  # Finishing at once merges the tables sooner.
            player, banker = _finished(player), _finished(banker)
        return Table(player, banker, player_cards, banker_cards)

    def has_room_for(self, held: Hands) -> bool:
        """False if a third card is known to have come, and the rules would not have drawn it."""
        return self.player.size >= len(held[PLAYER]) and self.banker.size >= len(held[BANKER])

    def finished(self) -> "Table":
        """Without the third cards' values, which only the rules needed."""
        if self.player.third is None and self.banker.third is None:
            return self
        return Table(_finished(self.player), _finished(self.banker), *self[2:])


@cache
def _seen(places: frozenset[Place], place: Place) -> Place | None:
    return next((at for at in place.within if at in places), None)


@lru_cache(maxsize=2**14)
def _with(cards: tuple[Laid, ...], card: Card, place: Place | None) -> tuple[Laid, ...]:
    return tuple(sorted([*cards, (card, place)])) if place else cards


@cache
def _finished(hand: Hand) -> Hand:
    return hand._replace(third=None)
