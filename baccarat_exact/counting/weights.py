"""How often a coup starts at each depth of the shoe.

This is the one approximate step in a count's figures: it takes every coup's length from the full
shoe's chances, and as unrelated to the count.
"""

from collections.abc import Callable
from functools import lru_cache
from operator import truediv

import numpy as np

from ..bets.facts import SIZE
from ..bets.odds import distribution
from ..bets.terms import term
from ..engine.kernel import Array
from ..game.procedure import Procedure
from ..game.rules import Rules, longest_coup, printed_cards
from ..game.shoe import Shoe
from ..quantities import Figure


@lru_cache(maxsize=32)
def coups_by_depth(
    shoe: Shoe, rules: Rules, procedure: Procedure, divide: Callable[[int, int], Figure] = truediv
) -> Array:
    """The expected number of coups in one shoe that start with each number of cards unseen.

    With `Fraction` to divide by, nothing is rounded, which is too slow for a real shoe.
    """
    size, longest = sum(shoe.values), longest_coup(rules)
    printed = sum(map(len, printed_cards(rules)))
    sizes = distribution(term("+", *SIZE), shoe, rules)
    lengths = {held - printed: divide(ways, sizes.total()) for held, ways in sorted(sizes.items())}

    # By the cards really left in the shoe, and by the value of the card that began it.
    starts = np.full((size + 1, len(shoe.values)), divide(0, 1))
    shown = 1 if procedure.burn else 0
    for value, count in enumerate(shoe.values):
        starts[size - shown - procedure.face_down(value), value] = divide(count, size)
    for left in range(size, longest - 1, -1):
        for length, share in lengths.items():
            if procedure.goes_on(left, left - length, longest):
                starts[left - length] += starts[left] * share

    weights = np.full(size + 1, divide(0, 1))
    for value in range(len(shoe.values)):
        burnt = procedure.face_down(value)  # These stay among the unseen cards.
        weights[burnt:] += starts[: size + 1 - burnt, value]
    return weights
