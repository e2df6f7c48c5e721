"""This module counts the ways to meet each paytable line of some bets, for many shoes at once."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate, pairwise, starmap
from math import perm

import numpy as np

from ..engine.kernel import Kernel, whole_number_type
from ..engine.polynomial import Polynomial
from ..engine.pools import averaging_scale
from ..engine.ways import Array
from ..game.cards import Detail
from ..game.rules import Rules, longest_coup
from ..game.shoe import Shoe, pool
from .bet import Bet
from .polynomials import can_compile, line_polynomials
from .questions import detail_of_bet


class Evaluator:
    """An evaluator counts the ways to meet each paytable line of some bets, for many shoes.

    `can_compile` must be true of every bet, and `detail_of_bet` must be the same for all the bets.
    Each method returns one array per bet. The array has a row for each shoe, a column for each
    paytable line, and a final column for a loss.
    """

    def __init__(self, bets: Sequence[Bet], rules: Rules) -> None:
        distinct: list[Polynomial] = []  # Bets share lines: Banker, Player and Tie have three.
        rows = []
        for bet in bets:
            for line in line_polynomials(bet, rules, unranked_tens=True) or []:
                if line not in distinct:
                    distinct.append(line)
                rows.append(distinct.index(line))
            rows.append(0)  # This keeps a place for the deals that meet no line.
        detail, self.longest = detail_of_bet(bets[0]), longest_coup(rules)
        self.kernel = Kernel(distinct, detail, dense=detail == Detail.VALUE or len(bets) == 1)
        self._unnamed = np.less_equal.outer(self.kernel.degrees, range(self.longest))[..., None]
        self.names_tens = all(can_compile(bet, rules) for bet in bets)
        """This is false if some terms give a ten-valued card a suit but no rank."""
        bounds = np.array([0, *accumulate(len(bet.lines) + 1 for bet in bets)])
        self._rows, self._firsts, self._lasts = np.array(rows), bounds[:-1], bounds[1:] - 1
        self._spans = list(starmap(slice, pairwise(bounds.tolist())))

    def on_counts(self, counts: Array) -> list[Array]:
        """Count the ways to meet each paytable line, for each shoe (a row of card `counts`)."""
        return self._by_bet(self.kernel(counts), np.einsum("nk->n", counts))

    def across(self, lows: Array, highs: Array) -> list[Array]:
        """Count the ways to meet each paytable line, for shoes built from low and high cards.

        Adding any row of `lows` to any row of `highs` gives the card counts of one shoe. Every such
        shoe is evaluated, and all of them must have the same number of cards.
        """
        return self._by_bet(self.kernel.across(lows, highs), (lows[:1] + highs[:1]).sum(axis=1))

    def on_shoes(self, shoes: Sequence[Shoe]) -> list[Array]:
        """Count the ways to meet each paytable line, for each shoe.

        If cards of unknown rank or suit were removed from a shoe, its results are averaged over the
        possible removed cards. They are then multiplied by `averaging_scale` to make them integers.
        """
        detail = self.kernel.detail
        counts = np.array([pool(shoe, detail) for shoe in shoes])
        cards = np.array([sum(shoe.values) for shoe in shoes])
        ways, (hidden,) = self.kernel(counts), (counts.sum(axis=1) != cards).nonzero()
        if not len(hidden):
            return self._by_bet(ways, cards)
        averaged = [shoes[row] for row in hidden.tolist()]
        levels = [np.array([pool(shoe, x) for shoe in averaged]) for x in Detail if x <= detail]
        ways, scales = ways.astype(object), np.ones(len(shoes), object)
        scales[hidden] = [averaging_scale(shoe, detail) for shoe in averaged]
        ways[:, hidden] = self.kernel.averaged(levels, scales[hidden])
        return self._by_bet(ways, cards, scales)

    def _by_bet(self, ways: Array, cards: Array, scales: Array | int = 1) -> list[Array]:
        """Split the kernel's results, `ways`, into one array per bet, adding a column for a loss.

        `cards` holds each shoe's size, and `scales` holds any factor already applied to its
        results. Every count is scaled up to count deals as long as the longest possible coup.
        """
        number = whole_number_type(perm(int(cards.max(initial=0)), self.longest))
        left = cards.astype(number, copy=False) - np.arange(self.longest)[:, None]
        deals = left.prod(axis=0) * scales
        ways = ways.astype(deals.dtype, copy=False)
        if min(self.kernel.degrees) < self.longest:  # Any cards may follow those in the terms.
            ways = ways * np.where(self._unnamed, left, 1).prod(axis=1)
        lines = ways.take(self._rows, 0)
        lines[self._lasts] = 0
        lines[self._lasts] = deals - np.add.reduceat(lines, self._firsts)
        by_shoe = lines.T
        return [by_shoe[:, span] for span in self._spans]


evaluator_of = lru_cache(maxsize=64)(Evaluator)
