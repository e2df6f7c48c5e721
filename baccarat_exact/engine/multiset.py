"""This module packs a multiset (an unordered collection of cards) into one integer.

Adding two such integers combines their cards. Each kind of card has one octal digit, which counts
the cards of that kind. A coup has at most six cards, so a digit never carries.

A kind is a value, a ten-valued rank, or a rank limited to certain suits. For example, `Card(5, "5",
"HD")` is any red five, and `Card(0, "", "HD")` is any red ten-valued card.
"""

from collections.abc import Iterable
from functools import lru_cache
from itertools import combinations

from ..game.cards import BY_RANK, BY_VALUE, SUITS, TEN_RANKS, Card

Multiset = int

NOTHING: Multiset = 0

_SUIT_SETS = ["".join(suits) for size in (1, 2, 3) for suits in combinations(SUITS, size)]
# The more specific kinds get the higher digits, which gives `cards_in` its order.
_KINDS = [
    *BY_VALUE,
    *TEN_RANKS,
    *(Card(value, rank, suits) for suits in _SUIT_SETS for value, rank, _ in BY_RANK),
    *(Card(0, "", suits) for suits in _SUIT_SETS),
]

ONE: dict[Card, Multiset] = {kind: 8**digit for digit, kind in enumerate(_KINDS)}
"""This maps each kind of card to the multiset that holds just that one card."""


def multiset_of(cards: Iterable[Card]) -> Multiset:
    return sum(map(ONE.__getitem__, cards))


def size_of(multiset: Multiset) -> int:
    return multiset % 7  # the sum of its octal digits, which is at most six


@lru_cache(maxsize=2**16)
def cards_in(multiset: Multiset) -> tuple[Card, ...]:
    """Unpack a multiset (cards packed into an integer) into a tuple of cards.

    Cards that specify a suit come first, and cards that specify only a value come last.
    """
    if not multiset:
        return ()
    first = _KINDS[(multiset.bit_length() - 1) // 3]  # three bits to a digit
    return (first, *cards_in(multiset - ONE[first]))
