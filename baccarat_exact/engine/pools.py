"""This module counts cards by rank or suit in a shoe that may have lost unidentified cards.

A king removed with its suit unknown stays in the counts by suit, which are called the pool. Drawing
suits from the pool gives exactly the average over which king it was. So it is for a ten's rank.
"""

from functools import cache
from math import perm, prod

from ..game.cards import ANY_TEN, KINDS, Card, Detail
from ..game.shoe import Shoe, pool, unidentified


def orderings(cards: int, drawn: int, infinite: bool = False) -> int:
    """Count the ordered ways to draw `drawn` of `cards` cards, with replacement if `infinite`."""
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
    """Count a shoe's cards of one kind, not deducting any removed with rank or suit unknown."""
    counts = zip(pool(shoe, detail), members(kind, detail), strict=True)
    return sum(count for count, is_member in counts if is_member)


def averaging_scale(shoe: Shoe, detail: Detail) -> int:
    """Return a multiplier that makes counts integers when averaged over unknown ranks or suits."""
    if shoe.infinite:  # Up to six cards are each one of sixteen tens, and one of four suits.
        return 1 if detail == Detail.VALUE else (16 * 4) ** 6
    sizes = [
        in_pool(shoe, Detail.RANK if card == ANY_TEN else Detail.SUIT, card)
        for card, _ in unidentified(shoe, detail)
    ]
    return prod(orderings(size, min(size, 6)) for size in sizes)
