"""This module evaluates polynomials in a shoe's card counts, exactly, for many shoes at once."""

# Split the values into a low half and a high half. A term is then its coefficient, times the ways
# to draw its low cards, times the ways to draw its high cards. So one small table of ways serves
# all the terms, and the coefficients form a dense matrix for each number of low cards.
#
# A step runs in float64 only on shoes for which the sizes of all its terms add up to less than
# 2 ** 53, so that every number on the way is whole and held exactly. Otherwise it runs in int64,
# where an overflow on the way does no harm as long as the result fits, or in Python's integers.

from bisect import bisect
from collections.abc import Sequence
from math import perm, prod
from typing import NamedTuple

import numpy as np

from ..game.cards import KINDS, Card, Detail
from .multiset import ONE
from .polynomial import Polynomial, degree_of, padded
from .pools import members
from .ways import Array, WaysTable

IN_ONE_PASS = 300_000
"""Shoes are evaluated in batches of about this many table cells, to stay in the CPU cache."""
MAX_CELLS = 20_000_000
"""Polynomials whose matrices would have more cells than this are evaluated term by term."""
_SHOES_IN_STEP = 32
"""A batch has a multiple of this many shoes, or just this many in `Kernel.averaged`."""


def whole_number_type(bound: int) -> type:
    """Return a NumPy dtype for integers up to `bound`: `np.int64` if they fit, or else `object`."""
    return np.int64 if bound < 2**63 else object


def is_low(card: Card, detail: Detail) -> bool:
    """Return whether a card is in the low group, when a shoe is split into low and high cards.

    The low values are 0 to 4 if `detail` is `Detail.VALUE`, and 0 to 2 otherwise.
    """
    return card.value < (5 if detail == Detail.VALUE else 3)


def every_pair(lows: Array, highs: Array) -> Array:
    """Return the sum of each row of card counts in `lows` with each row in `highs`."""
    pairs: Array = (lows[:, None] + highs).reshape(-1, lows.shape[1])
    return pairs


class _Terms(NamedTuple):
    """This holds the terms of one polynomial as three parallel arrays.

    A term's value is its coefficient times two rows of a `WaysTable`. `low` and `high` hold the
    indexes of those rows.
    """

    low: Array
    high: Array
    coefficients: Array

    def value(self, table: Array) -> Array:
        products = table.take(self.low, 0)
        products *= table.take(self.high, 0)
        total: Array = np.einsum("t,tn->n", self.coefficients, products)
        return total


class _Block(NamedTuple):
    """A block is a matrix of coefficients for polynomial terms with a given number of low cards.

    `is_low` defines which cards are low.
    """

    low: slice
    high: slice
    matrix: Array
    sums_low: bool
    """This is true if the matrix product sums over the low rows, as they outnumber the high."""

    def factors(self, table: Array) -> tuple[Array, Array]:
        """Multiply this block's coefficients by `table`, an array from `WaysTable.ways`.

        Return two arrays, one for the low cards and one for the high cards. Multiplying the arrays
        and summing over axis 1 gives the block's contribution to each polynomial for each shoe.
        """
        low, high, matrix = table[self.low], table[self.high], self.matrix
        rows, others = (low, high) if self.sums_low else (high, low)
        # A matrix of very few rows is quicker taken a row at a time.
        sums = matrix @ rows if len(matrix) > 3 else matrix[:, None] @ rows
        sums = sums.reshape(len(matrix) // len(others), *others.shape)
        return (sums, high[None]) if self.sums_low else (low[None], sums)


class Kernel:
    """A kernel evaluates a fixed list of polynomials in card counts, for many shoes at once.

    If `dense` is true, the polynomials are padded to the same degree and evaluated by matrix
    multiplication. That method is faster when the polynomials have many terms in common.
    """

    def __init__(self, polynomials: Sequence[Polynomial], detail: Detail, dense: bool) -> None:
        degrees = list(map(degree_of, polynomials))
        self.degree, self.detail = max(degrees), detail
        self.degrees = [self.degree if dense else each for each in degrees]
        polynomials = list(map(padded, polynomials, self.degrees))
        low_digits = sum(0o7 * one for card, one in ONE.items() if is_low(card, detail))
        lows = {cards: cards & low_digits for cards in set().union(*polynomials)}
        highs = {cards: cards - low for cards, low in lows.items()}
        self.table = WaysTable([lows.values(), highs.values()], self.degree, detail)
        low_row = {cards: self.table.row[low] for cards, low in lows.items()}
        high_row = {cards: self.table.row[high] for cards, high in highs.items()}
        self.terms = []
        for each in polynomials:
            columns = map(low_row.get, each), map(high_row.get, each), each.values()
            self.terms.append(_Terms(*(np.fromiter(column, np.int64) for column in columns)))
        self.blocks = self._blocks() if dense else []
        if self.blocks:
            self.most_for_products = self._most_in_floats(to_the_end=False)
            self.most_for_all = self._most_in_floats(to_the_end=True)

    def __call__(self, counts: Array) -> Array:
        """Evaluate the polynomials for many shoes, given one row of card counts for each shoe.

        The result has a row for each polynomial and a column for each shoe.
        """
        width = _SHOES_IN_STEP * max(1, IN_ONE_PASS // len(self.table.row) // _SHOES_IN_STEP)
        if len(counts) <= width:
            return self._one_pass(counts)
        starts = range(0, len(counts), width)
        return np.hstack([self._one_pass(counts[start : start + width]) for start in starts])

    def across(self, lows: Array, highs: Array) -> Array:
        """Evaluate the polynomials for every shoe made from a row of `lows` and a row of `highs`.

        The rows of `lows` count low cards and the rows of `highs` count high cards (see `is_low`).
        Adding one row from each array gives the card counts of a whole shoe.
        """
        halves = np.vstack([lows, highs])
        if not self.blocks or (halves > self.most_for_all).any():
            return self(every_pair(lows, highs))
        table = self.table.ways(halves, float)
        low, high = (
            np.hstack([np.broadcast_to(each, (len(self.terms), *each.shape[1:])) for each in side])
            for side in zip(*(block.factors(table) for block in self.blocks), strict=True)
        )
        ways: Array = low[..., : len(lows)].swapaxes(1, 2) @ high[..., len(lows) :]
        return ways.reshape(len(self.terms), -1).astype(np.int64)

    def averaged(self, levels: Sequence[Array], scales: Array) -> Array:
        """Evaluate the polynomials for shoes from which cards of unknown rank or suit were removed.

        Each result is an average over the possible removed cards. `levels` holds the shoes' card
        counts by value, by rank and, if needed, by suit. Each shoe's results are multiplied by its
        entry in `scales`, which makes them integers.
        """
        results = []
        for start in range(0, len(scales), _SHOES_IN_STEP):
            shoes = slice(start, start + _SHOES_IN_STEP)
            table = self.table.averaged_ways([level[shoes] for level in levels], scales[shoes])
            results.append([each.value(table) // scales[shoes] for each in self.terms])
        return np.hstack(results)

    def _one_pass(self, counts: Array) -> Array:
        if self.blocks and (counts <= self.most_for_all).all():
            return self._by_blocks(counts, float)
        if self.blocks and (counts <= self.most_for_products).all():
            return self._by_blocks(counts, np.int64)
        most = int(counts.sum(axis=1).max(initial=0))
        number = whole_number_type(perm(most, self.degree))
        table = self.table.ways(counts, number)
        return np.array([each.value(table) for each in self.terms])

    def _by_blocks(self, counts: Array, in_sums: type) -> Array:
        table = self.table.ways(counts, float)
        ways: Array = np.zeros((len(self.terms), len(counts)), in_sums)
        for block in self.blocks:
            low, high = block.factors(table)
            if in_sums is not float:
                low, high = low.astype(in_sums), high.astype(in_sums)
            ways += np.einsum("prn,prn->pn", low, high)
        return ways.astype(np.int64, copy=False)

    def _blocks(self) -> list[_Block]:
        """Arrange the polynomials' coefficients as matrices, one for each number of low cards.

        Return [] if the matrices would have more than `MAX_CELLS` cells in total.
        """
        low_runs, high_runs = self.table.runs
        runs = list(zip(low_runs, reversed(high_runs), strict=True))
        shapes = [(len(self.terms), *(rows.stop - rows.start for rows in run)) for run in runs]
        if sum(map(prod, shapes)) > MAX_CELLS:
            return []
        blocks = []
        for (low, high), shape in zip(runs, shapes, strict=True):
            cells = np.zeros(shape)
            for matrix, terms in zip(cells, self.terms, strict=True):
                here = (low.start <= terms.low) & (terms.low < low.stop)
                at = terms.low[here] - low.start, terms.high[here] - high.start
                matrix[at] = terms.coefficients[here]
            if cells.any():
                sums_low = shape[1] > shape[2]
                matrix = (cells.swapaxes(1, 2) if sums_low else cells).reshape(-1, max(shape[1:]))
                blocks.append(_Block(low, high, matrix, sums_low))
        return blocks

    def _most_in_floats(self, to_the_end: bool) -> Array:
        """Return the card counts of the largest shoe that can be evaluated exactly in float64.

        If `to_the_end` is true, the whole evaluation must be exact. Otherwise only its first step,
        the matrix multiplication, must be exact.
        """
        deck = np.array([sum(members(kind, Detail.SUIT)) for kind in KINDS[self.detail]])
        blocks = [block._replace(matrix=abs(block.matrix)) for block in self.blocks]

        def is_too_many(decks: int) -> bool:
            table = self.table.ways(decks * deck[None], float)
            factors = [block.factors(table) for block in blocks]
            sizes = [table.max(), *(each.max() for pair in factors for each in pair)]
            if to_the_end:
                sizes.append(np.max(sum((low * high).sum(axis=1) for low, high in factors)))
            fits = whole_number_type(perm(52 * decks, self.degree)) is not object
            return not (fits and max(sizes) < 0.999 * 2**53)  # a margin for their own rounding

        most: Array = deck * bisect(range(1, 64), False, key=is_too_many)  # more than enough decks
        return most
