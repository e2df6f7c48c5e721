"""This module counts the deals of one Banker hand against one or two Player hands.

The chance of some cards does not depend on the order in which they are dealt, so:

1. Take out first the cards that Banker sees: his own, and the Players' third cards.
2. For each such set, count the ways to deal the Players' opening hands from what is left.
3. Keep the openings that fit what Banker saw, for each way of playing 5, grouped by result.
4. Multiply by the ways to deal the cards of step 1, and the cards that the coup leaves unused.
5. Add up the deals that Banker cannot tell apart.

Steps 1 and 2 are tables that are made once. Step 3 is a product of matrices.
"""

from collections.abc import Sequence
from itertools import combinations_with_replacement, product
from math import prod
from typing import NamedTuple

import numpy as np

from ..engine.kernel import whole_number_type
from ..engine.pools import orderings
from ..engine.ways import Array
from ..game.cards import VALUES
from ..game.play import Hand, next_side, winner
from ..game.rules import PLAYER, Rules
from ..game.shoe import Shoe, require_cards
from ..progress import Progress
from .game import CHOICE, NATURAL_HAND, RESULTS, SIGHTS, STOOD, Deals, Situation

Values = tuple[int, ...]
"""These are the values of some cards, in ascending order."""
Habit = Sequence[Values]
"""A habit lists the pairs of cards totalling 5 on which a Player draws."""

PAIRS: dict[Values, Hand] = {
    pair: Hand().taking(pair[0]).taking(pair[1])
    for pair in combinations_with_replacement(VALUES, 2)
}
FIVES = [pair for pair, hand in PAIRS.items() if hand.total == CHOICE]

_TOTALS = range(10)
_DRAWS_ON_FIVE = Rules(player_draws_on=frozenset(range(CHOICE + 1)))
_STANDS_ON_FIVE = Rules(player_draws_on=frozenset(range(CHOICE)))
_NO_NATURAL = Hand(size=2, total=0)
_AS_DEALT = len(SIGHTS)
"""This code marks a Player hand that keeps its two cards because Banker has a natural."""
_RESULT_FOR = {"player": "win", "tie": "tie", "banker": "lose"}


def count_deals(
    shoe: Shoe, hands: int, habits: Sequence[Habit], banker_knows_cards: bool, progress: Progress
) -> Deals:
    """Count all deals, grouped by Banker's information and action, Player strategy, and result.

    `hands` is the number of Players. `habits` lists the strategies open to a Player on a total of
    5. Each strategy is a list of the two-card hands, such as (1, 4), on which the Player draws.
    """
    require_cards(shoe, 3 * hands + 3)
    counter = _DealCounter(shoe, hands, habits)
    naturals = [pair for pair, hand in PAIRS.items() if hand.is_natural]
    others = [pair for pair, hand in PAIRS.items() if not hand.is_natural]
    settled = counter.count(naturals, (_AS_DEALT,) * hands).sum(axis=0)
    found: dict[Situation, Array] = {}
    views = list(product(range(len(SIGHTS)), repeat=hands))
    for done, sees in enumerate(views, 1):
        standing = counter.count(others, sees)
        if set(sees) == {NATURAL_HAND}:
            settled += standing.sum(axis=0)
        else:
            drawing = np.sum([counter.count(others, sees, third) for third in VALUES], axis=0)
            for pair, ways in zip(others, np.stack([standing, drawing], axis=1), strict=True):
                case = Situation(PAIRS[pair].total, pair if banker_knows_cards else (), sees)
                found[case] = found[case] + ways if case in found else ways  # Step 5
        progress(done, len(views))
    cases = sorted(found)
    return Deals(cases, np.array([found[case] for case in cases]), settled)


class _Opening(NamedTuple):
    """An opening is a Player's first two cards, reduced to their total and whether he draws."""

    hand: Hand
    draws: tuple[bool, ...]
    """For each strategy on 5, this says whether Player draws when Banker has no natural."""

    @classmethod
    def of(cls, pair: Values, habits: Sequence[Habit]) -> "_Opening":
        rules = [_DRAWS_ON_FIVE if pair in habit else _STANDS_ON_FIVE for habit in habits]
        turns = [next_side(each, PAIRS[pair], _NO_NATURAL) for each in rules]
        return cls(PAIRS[pair], tuple(side == PLAYER for side in turns))

    def result(self, habit: int, sight: int, banker_total: int) -> str | None:
        """Return "win", "tie" or "lose" for this Player hand against Banker's final total.

        `habit` is the index of the Player's strategy on 5. `sight` is what Banker sees of the hand:
        the third card's value, `STOOD` or `NATURAL_HAND`. Return None if `sight` is impossible for
        this hand under that strategy.
        """
        hand = self.hand
        if sight == _AS_DEALT:
            pass
        elif hand.is_natural:
            return "win" if sight == NATURAL_HAND else None  # whatever Banker then draws
        elif self.draws[habit] and sight in VALUES:
            hand = hand.taking(sight)
        elif self.draws[habit] or sight != STOOD:
            return None
        return _RESULT_FOR[winner(hand.total, banker_total)]


class _DealCounter:
    def __init__(self, shoe: Shoe, hands: int, habits: Sequence[Habit]) -> None:
        self.shoe, self.hands, self.habits = shoe, hands, len(habits)
        opening_of = {pair: _Opening.of(pair, habits) for pair in PAIRS}
        self.openings = sorted(set(opening_of.values()))
        self.place_of = {pair: self.openings.index(each) for pair, each in opening_of.items()}
        number = whole_number_type(sum(shoe.values) ** (2 * hands))

        # Step 1: a row for each set of Banker's two cards and of up to one more for each hand.
        sizes = range(2, hands + 4)
        seen = [each for size in sizes for each in combinations_with_replacement(VALUES, size)]
        self.row_of = {cards: row for row, cards in enumerate(seen)}
        self.seen_ways = np.array([self._seen_ways(cards) for cards in seen], object)

        # Step 2
        left = [
            self._less(np.full(len(seen), count), [cards.count(value) for cards in seen])
            for value, count in enumerate(shoe.values)
        ]
        self.opening_ways = self._opening_ways([each.astype(number) for each in left], hands)
        self.ends_in = self._endings(number)

    def _less(self, counts: Array, taken: int | list[int]) -> Array:
        return counts if self.shoe.infinite else np.maximum(counts - taken, 0)

    def _seen_ways(self, cards: Values) -> int:
        """Count the ways to draw the values in `cards` in order, followed by any filler cards.

        One filler card of any value is drawn for each hand that took no third card, so that all
        deals use the same number of cards and their counts are comparable.
        """
        counts, infinite = self.shoe.values, self.shoe.infinite
        drawn = prod(orderings(counts[value], cards.count(value), infinite) for value in set(cards))
        used = len(cards) + 2 * self.hands
        left = sum(counts) if infinite else sum(counts) - used
        return drawn * orderings(left, 3 * self.hands + 3 - used, infinite)

    def _opening_ways(self, left: list[Array], hands: int) -> Array:
        """Count the ways to deal each kind of two-card hand to `hands` Players.

        Many shoes are counted at once: `left[v][s]` is the number of cards of value v in shoe s.
        The result is indexed by shoe, and then by each Player's kind of hand.
        """
        table = np.zeros((len(left[0]), *[len(self.openings)] * hands), left[0].dtype)
        for pair, place in self.place_of.items():
            ways, after = np.full(len(table), _orders(pair), table.dtype), list(left)
            for value in pair:
                ways = ways * after[value]
                after[value] = self._less(after[value], 1)
            table[:, place] += ways if hands == 1 else ways[:, None] * self._opening_ways(after, 1)
        return table

    def _endings(self, number: type) -> Array:
        """Return a table of 0s and 1s that marks which two-card Player hands win, tie or lose.

        The table has the dtype `number` and four axes: what Banker sees of the Player hand;
        Banker's final total; Player's strategy on 5 combined with the result; and Player's two-card
        hand.
        """
        sights, habits = range(_AS_DEALT + 1), range(self.habits)
        shape = (len(sights), len(_TOTALS), len(habits), len(RESULTS), len(self.openings))
        table: Array = np.zeros(shape, number)
        for place, opening in enumerate(self.openings):
            for sight, total, habit in product(sights, _TOTALS, habits):
                if result := opening.result(habit, sight, total):
                    table[sight, total, habit, RESULTS.index(result), place] = 1
        return table.reshape(len(sights), len(_TOTALS), -1, len(self.openings))

    def count(self, pairs: list[Values], sees: Values, third: int | None = None) -> Array:
        """Count the deals in which Banker starts with one of `pairs` and draws `third`.

        `third` is a card value, or None if Banker stands. `sees` gives what Banker sees of each
        Player hand: the third card's value, `STOOD` or `NATURAL_HAND`. The returned array is
        indexed by Banker's pair, the Players' strategy on 5, and the result of the coup.
        """
        thirds = tuple(card for card in (*sees, third) if card is not None and card in VALUES)
        rows = [self.row_of[tuple(sorted(pair + thirds))] for pair in pairs]
        totals = [(sum(pair) + (third or 0)) % 10 for pair in pairs]

        # Step 3. The first hand's matrix comes from the left, and the second's from the right.
        ways = self.opening_ways[rows].reshape(len(pairs), len(self.openings), -1)
        ways = self.ends_in[sees[0], totals] @ ways
        if self.hands == 2:
            ways = ways @ self.ends_in[sees[1], totals].transpose(0, 2, 1)
            # From (habit, result, habit, result) to both habits and then both results.
            ways = ways.reshape(-1, *[self.habits, len(RESULTS)] * 2).swapaxes(2, 3)
        by_plan = ways.reshape(len(pairs), self.habits**self.hands, -1)

        # Step 4
        seen_ways = self.seen_ways[rows] * [_orders(pair) for pair in pairs]
        counted: Array = by_plan * seen_ways[:, None, None]
        return counted


def _orders(pair: Values) -> int:
    return 1 if pair[0] == pair[1] else 2
