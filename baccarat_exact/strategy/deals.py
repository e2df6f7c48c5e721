"""Counting the deals of one Banker hand against one or two Player hands.

Banker's cards and the third cards are taken out first. The Players' opening hands then depend
only on that multiset, so they are counted once for each.
"""

from collections.abc import Sequence
from itertools import combinations_with_replacement, product
from math import prod

import numpy as np

from ..engine.coups import orderings
from ..engine.kernel import Array
from ..game.cards import VALUES
from ..game.rules import NATURAL
from ..game.shoe import Shoe, require_cards
from ..progress import Progress
from .game import CHOICE, NATURAL_HAND, RESULTS, SIGHTS, STOOD, Case, Deals

Pair = tuple[int, ...]

PAIRS: list[Pair] = list(combinations_with_replacement(VALUES, 2))
FIVES = [pair for pair in PAIRS if sum(pair) % 10 == CHOICE]

_AS_DEALT = len(SIGHTS)
"""In place of a sight: Banker has a natural, so the hand is judged on its two cards."""


def count_deals(
    shoe: Shoe,
    hands: int,
    habits: Sequence[Sequence[Pair]],
    banker_knows_cards: bool,
    progress: Progress,
) -> Deals:
    """Count the deals for each plan: a habit for each hand, naming the fives that it draws on."""
    require_cards(shoe, 3 * hands + 3)
    counter = _Counter(shoe, hands, habits)
    naturals = [pair for pair in PAIRS if sum(pair) % 10 >= NATURAL]
    others = [pair for pair in PAIRS if pair not in naturals]
    settled = counter.count(naturals, (_AS_DEALT,) * hands).sum(axis=0)
    found: dict[Case, Array] = {}
    views = list(product(range(len(SIGHTS)), repeat=hands))
    for done, sees in enumerate(views, 1):
        standing = counter.count(others, sees)
        if set(sees) == {NATURAL_HAND}:
            settled += standing.sum(axis=0)
        else:
            drawing = sum(counter.count(others, sees, (third,)) for third in VALUES)
            for pair, ways in zip(others, np.stack([standing, drawing], axis=1), strict=True):
                case = Case(sum(pair) % 10, pair if banker_knows_cards else (), sees)
                found[case] = found[case] + ways if case in found else ways
        progress(done, len(views))
    cases = sorted(found)
    return Deals(cases, np.array([found[case] for case in cases]), settled)


class _Counter:
    def __init__(self, shoe: Shoe, hands: int, habits: Sequence[Sequence[Pair]]) -> None:
        self.infinite, self.hands, self.habits = shoe.infinite, hands, len(habits)
        # Opening hands are alike if they have one total and every habit plays them alike.
        looks = {pair: (sum(pair) % 10, *(pair in habit for habit in habits)) for pair in PAIRS}
        kinds = sorted(set(looks.values()))
        self.kind_of = {pair: kinds.index(look) for pair, look in looks.items()}
        self.kinds = len(kinds)

        taken = [
            each
            for size in range(2, hands + 4)
            for each in combinations_with_replacement(VALUES, size)
        ]
        self.row_of = {each: row for row, each in enumerate(taken)}
        self.weights = np.array([self.weight(shoe, each) for each in taken], object)
        number = np.int64 if sum(shoe.values) ** (2 * hands) < 2**63 else object
        gone = np.array([[each.count(value) for each in taken] for value in VALUES])
        left = np.array(shoe.values)[:, None] - (0 * gone if shoe.infinite else gone)
        self.openings = self.open(list(np.maximum(left, 0).astype(number)), hands)

        # 1 where a kind of opening, played by a habit, shows this sight and ends in this result.
        shape = (_AS_DEALT + 1, 10, len(habits), len(RESULTS), len(kinds))
        results = np.zeros(shape, number)
        for (kind, (total, *draws)), habit in product(enumerate(kinds), range(len(habits))):
            if total >= NATURAL:
                finals = {NATURAL_HAND: 10}  # It has won already, whatever Banker draws.
            elif total < CHOICE or draws[habit]:
                finals = {third: (total + third) % 10 for third in VALUES}
            else:
                finals = {STOOD: total}
            for (sight, final), banker in product({**finals, _AS_DEALT: total}.items(), range(10)):
                results[sight, banker, habit, (final <= banker) + (final < banker), kind] = 1
        self.results = results.reshape(*shape[:2], -1, len(kinds))

    def weight(self, shoe: Shoe, taken: tuple[int, ...]) -> int:
        """The ways to draw these values in order, and the cards that the coup leaves unused."""
        drawn = prod(orderings(shoe.values[v], taken.count(v), self.infinite) for v in set(taken))
        left = sum(shoe.values) - (0 if self.infinite else len(taken) + 2 * self.hands)
        return drawn * orderings(left, self.hands + 3 - len(taken), self.infinite)

    def open(self, left: list[Array], hands: int) -> Array:
        """By row and then by each hand's kind, the ways to deal the hands two cards each."""
        table = np.zeros((len(left[0]), *[self.kinds] * hands), left[0].dtype)
        for pair, kind in self.kind_of.items():
            ways, after = np.full(len(table), len(set(pair)), table.dtype), list(left)
            for value in pair:
                ways = ways * after[value]
                after[value] = after[value] if self.infinite else np.maximum(after[value] - 1, 0)
            table[:, kind] += ways if hands == 1 else ways[:, None] * self.open(after, 1)
        return table

    def count(self, pairs: list[Pair], sees: tuple[int, ...], third: Pair = ()) -> Array:
        """By Banker's pair, plan and result, the deals with these sights and his third card."""
        thirds = (*(sight for sight in sees if sight in VALUES), *third)
        rows = [self.row_of[tuple(sorted(pair + thirds))] for pair in pairs]
        finals = [sum(pair + third) % 10 for pair in pairs]
        openings = self.openings[rows].reshape(len(pairs), self.kinds, -1)
        ways = self.results[sees[0], finals] @ openings
        if self.hands == 2:
            ways = ways @ self.results[sees[1], finals].transpose(0, 2, 1)
            ways = ways.reshape(-1, *[self.habits, len(RESULTS)] * 2).swapaxes(2, 3)
        weights = self.weights[rows] * [len(set(pair)) for pair in pairs]
        by_plan = ways.reshape(len(pairs), self.habits**self.hands, -1)
        counted: Array = by_plan * weights[:, None, None]
        return counted
