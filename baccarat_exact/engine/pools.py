"""This module counts the pools of cards that ranks and suits are drawn from.

A king removed without its suit is still in the pool of kings' suits. Drawing suits from that larger
pool is exactly the average over which king it was. The same goes for a ten and its rank.
"""

from functools import cache
from math import perm, prod

from ..game.cards import ANY_TEN, KINDS, Card, Detail
from ..game.shoe import Shoe, pool, unidentified


def orderings(cards: int, drawn: int, infinite: bool = False) -> int:
    """Count the ways to draw some of these cards in order."""
    return cards**drawn if infinite else perm(max(cards, 0), drawn)


def is_one_of(card: Card, kind: Card) -> bool:
    """Return whether a card is certainly of this kind, as the five of hearts is a red five."""
    same_rank = card.value == kind.value and kind.rank in ("", card.rank)
    return same_rank and (not kind.suit or (bool(card.suit) and card.suit in kind.suit))


@cache
def members(kind: Card, detail: Detail) -> tuple[bool, ...]:
    """Return, for each card in `KINDS[detail]`, whether it is of this kind."""
    return tuple(is_one_of(card, kind) for card in KINDS[detail])


def in_pool(shoe: Shoe, detail: Detail, kind: Card) -> int:
    """Count the cards of a kind in the pool that ranks, or suits, are drawn from."""
    counts = zip(pool(shoe, detail), members(kind, detail), strict=True)
    return sum(count for count, is_member in counts if is_member)


def averaging_scale(shoe: Shoe, detail: Detail) -> int:
    """Return a factor that keeps counts whole when averaging over the unknown ranks or suits."""
    if shoe.infinite:  # Up to six cards are each one of sixteen tens, and one of four suits.
        return 1 if detail == Detail.VALUE else (16 * 4) ** 6
    sizes = [
        in_pool(shoe, Detail.RANK if card == ANY_TEN else Detail.SUIT, card)
        for card, _ in unidentified(shoe, detail)
    ]
    return prod(orderings(size, min(size, 6)) for size in sizes)
