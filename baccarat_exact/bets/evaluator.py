"""The warm path: the deals that meet each line of some bets, on many shoes, by polynomials."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from ..engine.kernel import Array, Kernel, all_deals
from ..engine.polynomial import Polynomial
from ..engine.pools import averaging_scale
from ..game.cards import Detail
from ..game.rules import Rules, longest_coup
from ..game.shoe import Shoe, pool
from .bet import Bet
from .needs import detail_of_bet
from .polynomials import can_compile, line_polynomials


class Evaluator:
    """For bets at one level of detail, which `can_compile`.

    Each result has an (n, lines + 1) array for each bet, ending with the deals that meet no line.
    """

    def __init__(self, bets: Sequence[Bet], rules: Rules) -> None:
        polynomials = [line_polynomials(bet, rules, patient=True) or [] for bet in bets]
        distinct: list[Polynomial] = []  # Bets share lines: Banker, Player and Tie have three.
        for line in (line for lines in polynomials for line in lines):
            if line not in distinct:
                distinct.append(line)
        self.kernel, self.longest = Kernel(distinct, detail_of_bet(bets[0])), longest_coup(rules)
        self.columns = [[distinct.index(line) for line in lines] for lines in polynomials]
        self.names_tens = can_compile(bets[0], rules)

    def on_counts(self, counts: Array) -> list[Array]:
        """`counts` is (n, kinds), at the bets' level of detail."""
        return self._by_bet(self.kernel(counts), np.einsum("nk->n", counts))

    def across(self, lows: Array, highs: Array) -> list[Array]:
        """On every shoe made of one of these low halves and one high half, all of one size."""
        return self._by_bet(self.kernel.across(lows, highs), (lows[:1] + highs[:1]).sum(axis=1))

    def on_shoes(self, shoes: Sequence[Shoe]) -> list[Array]:
        """Where a shoe has lost cards unidentified, its weights are only in proportion."""
        details = list(Detail)[: self.kernel.detail + 1]
        levels = [np.array([pool(shoe, detail) for shoe in shoes]) for detail in details]
        cards = levels[0].sum(axis=1)
        ways, hidden = self.kernel(levels[-1]), np.flatnonzero(levels[-1].sum(axis=1) != cards)
        if not len(hidden):
            return self._by_bet(ways, cards)
        ways, scales = ways.astype(object), np.ones(len(shoes), object)
        scales[hidden] = [averaging_scale(shoes[row], details[-1]) for row in hidden.tolist()]
        ways[:, hidden] = self.kernel.averaged([level[hidden] for level in levels], scales[hidden])
        return self._by_bet(ways, cards, scales)

    def _by_bet(self, ways: Array, cards: Array, scales: Array | int = 1) -> list[Array]:
        deals, degree = all_deals(cards, self.longest) * scales, self.kernel.degree
        ways = ways.astype(deals.dtype, copy=False)
        if degree < self.longest:  # Any cards may follow those that the terms name.
            ways = ways * all_deals(cards - degree, self.longest - degree)
        results = []
        for columns in self.columns:
            lines = ways[[*columns, 0]]
            lines[-1] = deals - lines[:-1].sum(axis=0)
            results.append(lines.T)
        return results


evaluator_of = lru_cache(maxsize=64)(Evaluator)
