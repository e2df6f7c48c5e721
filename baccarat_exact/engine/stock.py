"""Drawing the next card, for many deals at once.

Its chance depends only on which values have gone, not on their order. So deals are counted by
that multiset, and the counts that it leaves in the shoe are memoised.
"""

from collections.abc import Iterator
from functools import cache
from math import perm
from operator import mul

from ..game.cards import BY_VALUE, Card
from .multiset import NOTHING, ONE, Multiset, cards_in

Deals = dict[Multiset, int]
"""For each multiset of values that has gone from the shoe, the ways that it can have gone."""


def orderings(cards: int, drawn: int, infinite: bool = False) -> int:
    """The ways to draw some of these cards in order."""
    return cards**drawn if infinite else perm(max(cards, 0), drawn)


def add_to(deals: Deals, more: Deals, times: int = 1) -> None:
    if not deals and times == 1:
        deals.update(more)
        return
    for gone, ways in more.items():
        deals[gone] = deals.get(gone, 0) + ways * times


class Stock:
    """The counts of the ten values in a shoe."""

    def __init__(self, counts: tuple[int, ...], infinite: bool) -> None:
        self.counts, self.infinite = counts, infinite
        self.left = cache(self._left)

    def _left(self, gone: Multiset) -> tuple[int, ...]:
        """The counts once these cards have gone."""
        if gone == NOTHING or self.infinite:
            return self.counts
        card = cards_in(gone)[0]
        counts = list(self.left(gone - ONE[card]))
        counts[card.value] -= 1
        return tuple(counts)

    def any_cards(self, gone: int, more: int) -> int:
        """The ways to draw so many more cards, whatever they are, after so many have gone."""
        cards = sum(self.counts)
        return orderings(cards if self.infinite else cards - gone, more, self.infinite)

    def draw(self, deals: Deals, forget: bool) -> Iterator[tuple[Card, Deals]]:
        """Each card that can come next, and the deals with it. For each multiset that has gone:

            with_card[gone + card] = deals[gone] * left(gone)[card.value]

        With `forget`, nobody will ask again what has gone, and the deals are only added up.
        """
        counts_by_card = zip(*map(self.left, deals), strict=True)
        for card, counts in zip(BY_VALUE, counts_by_card, strict=True):
            if any(counts):
                ways, one = map(mul, deals.values(), counts), ONE[card]
                if forget:
                    yield card, {NOTHING: sum(ways)}
                else:
                    yield card, {gone + one: n for gone, n in zip(deals, ways, strict=True) if n}
