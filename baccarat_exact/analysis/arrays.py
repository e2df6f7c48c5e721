"""Bets on arrays of counts: the kernel, fitted to paytables."""

from collections.abc import Sequence
from functools import cache, lru_cache
from math import perm

import numpy as np
from numpy.typing import ArrayLike

from ..bets.bet import Bet
from ..bets.catalogue import find_bet
from ..bets.odds import Terms
from ..bets.polynomials import line_polynomials
from ..engine.kernel import Array, Kernel, all_deals
from ..engine.polynomial import Polynomial
from ..errors import BaccaratError
from ..game.cards import BY_RANK, KINDS, VALUES, Detail
from ..game.rules import PUNTO_BANCO, Rules, longest_coup
from ..game.shoe import MAX_CARDS


class BetKernel:
    """The deals that meet each line of some bets, on many shoes at once."""

    def __init__(self, bets: Sequence[Bet], rules: Rules, detail: Detail) -> None:
        self.degree = longest_coup(rules)
        distinct: list[Polynomial] = []  # Bets share lines: Banker, Player and Tie have three.
        self.columns = []
        for bet in bets:
            lines = line_polynomials(bet, rules, detail)[:-1]
            distinct += [line for at, line in enumerate(lines) if line not in distinct + lines[:at]]
            self.columns.append([distinct.index(line) for line in lines])
        self.kernel = Kernel(distinct, len(KINDS[detail]))

    def __call__(self, counts: Array) -> list[Array]:
        """For each bet an (n, lines + 1) array, whose last column is the deals that meet none."""
        cards = np.einsum("nk->n", counts)
        deals, ways = all_deals(cards, self.degree), self.kernel(counts, cards)
        results = []
        for columns in self.columns:
            lines = np.empty((len(counts), len(columns) + 1), deals.dtype)
            lines[:, -1] = deals
            for line, column in enumerate(columns):
                lines[:, line] = ways[:, column]
                lines[:, -1] -= lines[:, line]
            results.append(lines)
        return results


class AveragingKernel:
    """The same by rank, where ten-valued cards have left the shoes without showing their ranks.

    The counts still hold those cards. Of the deals from them that use k ten-valued cards, on
    average the share perm(tens left, k) / perm(tens counted, k) misses the ones that have gone.
    """

    def __init__(self, bets: Sequence[Bet], rules: Rules) -> None:
        self.degree = longest_coup(rules)
        self.kernels = [
            [self._by_tens(line) for line in line_polynomials(bet, rules, Detail.RANK)]
            for bet in bets
        ]

    def _by_tens(self, line: Polynomial) -> Kernel:
        parts: list[Polynomial] = [{} for _ in range(self.degree + 1)]
        for monomial, coefficient in line.items():
            parts[sum(BY_RANK[kind].value == 0 for kind in monomial)][monomial] = coefficient
        return Kernel(parts, len(BY_RANK))

    def _shares(self, left: int, counted: int) -> list[int]:
        """For each k, over the denominator perm(counted, most)."""
        most = min(self.degree, counted)
        return [
            perm(left, used) * perm(counted - used, most - used) if used <= most else 0
            for used in range(self.degree + 1)
        ]

    def __call__(self, counts: Array, tens_left: Sequence[int]) -> list[Array]:
        """For each bet an (n, lines + 1) array, whose rows are in proportion to the chances."""
        cards, counted = counts.sum(axis=1), counts[:, 9:].sum(axis=1).tolist()
        shares = np.array(list(map(self._shares, tens_left, counted)), object)
        return [
            np.column_stack([(kernel(counts, cards) * shares).sum(axis=1) for kernel in lines])
            for lines in self.kernels
        ]


compiled = lru_cache(maxsize=16)(BetKernel)
compiled_averaging = lru_cache(maxsize=16)(AveragingKernel)


def gained(bet: Bet, ways: Array) -> tuple[Array, int]:
    """Each shoe's gain summed over all its deals, times the scale that keeps it whole."""
    _, gains, scale = Terms.of(bet)
    fits = max(map(abs, gains)) * int(ways.max(initial=1)) * len(gains) < 2**63
    number = np.int64 if fits else object
    return ways.astype(number, copy=False) @ np.array(gains, number), scale


def count_outcomes(shoes: ArrayLike) -> Array:
    """The ordered six-card deals that Banker wins, Player wins and tie, for many shoes.

    `shoes` is (n, 10): the counts of the values 0 to 9, tens first. The result is (n, 3), in
    int64, or in Python integers if the deals of some shoe would not fit. One shoe of shape (10,)
    gives shape (3,).
    """
    counts = _checked(shoes)
    (ways,) = _outcome_kernel()(counts.reshape(-1, len(VALUES)))
    ways[:, 1:] = ways[:, :0:-1].copy()  # The Banker bet's lines are: wins, ties, loses.
    return ways.reshape(*counts.shape[:-1], 3)


@cache
def _outcome_kernel() -> BetKernel:
    return BetKernel([find_bet("banker")], PUNTO_BANCO, Detail.VALUE)


def _checked(shoes: ArrayLike) -> Array:
    shape = "give an (n, 10) array of whole numbers, with the tens first"
    try:
        given = np.asarray(shoes)
        if given.shape == (0,):
            given = given.reshape(0, len(VALUES))
        with np.errstate(invalid="ignore"):
            counts = given.astype(np.int64, copy=False)
    except (ValueError, TypeError, OverflowError):
        raise BaccaratError(f"these are not counts of a shoe; {shape}") from None
    if counts.ndim not in (1, 2) or counts.shape[-1] != len(VALUES):
        raise BaccaratError(f"the shoes have the shape {counts.shape}; {shape}")
    rows = counts.reshape(-1, len(VALUES))
    cards = np.einsum("nk->n", rows)

    def refuse(bad: Array, fault: str) -> None:
        if bad.any():
            raise BaccaratError(f"shoe {bad.reshape(len(rows), -1).any(axis=1).argmax()} {fault}")

    if given is not counts:
        refuse(given != counts, f"has a count that is not a whole number; {shape}")
    # Seen as unsigned, a negative count is a huge one, so that one pass finds both.
    refuse(rows.view(np.uint64) > MAX_CARDS, f"has a count outside 0 to {MAX_CARDS:,}; correct it")
    refuse(cards < 6, "holds fewer than the 6 cards that a coup can take; leave it out")
    return counts
