"""This module counts cards by rank or suit, allowing for unidentified cards removed from a shoe.

If a king of unknown suit is removed, the shoe's counts by suit are left unchanged. These unreduced
counts are called the pool. Drawing suits from the pool gives exactly the same chances as averaging
over the king's possible suits. A removed ten-valued card of unknown rank is handled in the same
way.
"""

from functools import cache
from math import perm, prod

from ..game.cards import ANY_TEN, KINDS, Card, Detail
from ..game.shoe import Shoe, pool, unidentified


def orderings(cards: int, drawn: int, infinite: bool = False) -> int:
    """Count the ordered ways to draw `drawn` cards from a pile of `cards` cards.

    If `infinite` is true, the cards are drawn with replacement.
    """
    return cards**drawn if infinite else perm(max(cards, 0), drawn)


def is_one_of(card: Card, kind: Card) -> bool:
    """Return whether `card` is known to match `kind`, a card that may be only partly specified.

    For example, the five of hearts matches "any red five", but a five of unknown suit does not.
    """
    same_rank = card.value == kind.value and kind.rank in ("", card.rank)
    return same_rank and (not kind.suit or (bool(card.suit) and card.suit in kind.suit))


@cache
def members(kind: Card, detail: Detail) -> tuple[bool, ...]:
    """Return a mask over `KINDS[detail]` of the cards that match `kind`, such as any red five."""
    return tuple(is_one_of(card, kind) for card in KINDS[detail])


def in_pool(shoe: Shoe, detail: Detail, kind: Card) -> int:
    """Count the cards in a shoe that match `kind`, such as any red five.

    Cards that were removed with their rank or suit unknown are still included in the count.
    """
    counts = zip(pool(shoe, detail), members(kind, detail), strict=True)
    return sum(count for count, is_member in counts if is_member)


def averaging_scale(shoe: Shoe, detail: Detail) -> int:
    """Return the factor that keeps counts of deals integral when ranks or suits are uncertain.

    If unidentified cards were removed from the shoe, each count is an average over the possible
    cards, and may be a fraction. Multiplying by this factor clears the denominator. An infinite
    shoe also needs a factor when `detail` asks for ranks or suits.
    """
    if shoe.infinite:  # Up to six cards are each one of sixteen tens, and one of four suits.
        return 1 if detail == Detail.VALUE else (16 * 4) ** 6
    sizes = [
        in_pool(shoe, Detail.RANK if card == ANY_TEN else Detail.SUIT, card)
        for card, _ in unidentified(shoe, detail)
    ]
    return prod(orderings(size, min(size, 6)) for size in sizes)
