"""How often a coup starts at each depth of the shoe.

This is the one approximate step in a count's figures: it takes every coup's length from the full
shoe's chances, and as unrelated to the count.
"""

import numpy as np

from ..bets.facts import SIZE
from ..bets.terms import term
from ..bets.ways import distribution
from ..engine.kernel import Array
from ..game.procedure import Procedure
from ..game.rules import Rules, longest_coup
from ..game.shoe import Shoe


def coups_by_depth(shoe: Shoe, rules: Rules, procedure: Procedure) -> Array:
    """The expected number of coups in one shoe that start with each number of cards unseen."""
    size, longest = sum(shoe.values), longest_coup(rules)
    sizes = distribution(term("+", *SIZE), shoe, rules)
    lengths = {cards - (6 - longest): ways / sizes.total() for cards, ways in sorted(sizes.items())}

    starts = [
        (procedure.face_down(value), size - 1, count / size)
        for value, count in enumerate(shoe.values)
    ]
    weights = np.zeros(size + 1)
    for face_down, unseen, chance in starts if procedure.burn else [(0, size, 1.0)]:
        begins = np.zeros(size + 1)  # by the cards really left in the shoe
        begins[unseen - face_down] = chance
        for left in range(unseen - face_down, longest - 1, -1):
            for length, share in lengths.items():
                if procedure.goes_on(left, left - length, longest):
                    begins[left - length] += begins[left] * share
        weights[longest + face_down :] += begins[longest : size + 1 - face_down]
    return weights
