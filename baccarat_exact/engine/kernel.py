"""Polynomials evaluated on many shoes at once, exactly.

Split the values into a low half and a high half. A term is then its coefficient, times the ways
to draw its low cards, times the ways to draw its high cards. So two small tables of ways serve
all the terms, and the coefficients form a dense matrix for each number of low cards.

A step runs in float64 only on shoes for which the sizes of all its terms add up to less than
2 ** 53, so that every number on the way is whole and held exactly. Otherwise it runs in int64,
where an overflow on the way does no harm as long as the result fits, or in Python's integers.
"""

from bisect import bisect
from collections.abc import Sequence
from math import perm, prod
from typing import NamedTuple

import numpy as np

from ..game.cards import KINDS, Card, Detail
from .halves import Array as Array
from .halves import Half
from .multiset import ONE
from .polynomial import Polynomial, degree_of, padded
from .pools import members

IN_ONE_PASS = 300_000
"""Numbers in the two tables, few enough to stay in the processor's cache."""
MAX_CELLS = 20_000_000
"""In the dense matrices. Past this the terms are taken one by one."""
_FEW = 32
"""The fewest shoes in a pass, and all that a pass takes when its numbers are long."""


def whole_number_type(bound: int) -> type:
    """The quickest type of integer that holds every number up to this size."""
    return np.int64 if bound < 2**63 else object


def all_deals(cards: Array, drawn: int) -> Array:
    """N(N-1)... for each number of cards."""
    cards = cards.astype(whole_number_type(perm(int(cards.max(initial=0)), drawn)), copy=False)
    deals: Array = (cards - np.arange(drawn)[:, None]).prod(axis=0)
    return deals


def is_low(card: Card, detail: Detail) -> bool:
    """The low half has the tens. By rank there are four of those, so it has fewer other values."""
    return card.value < (5 if detail == Detail.VALUE else 3)


def every_pair(lows: Array, highs: Array) -> Array:
    pairs: Array = (lows[:, None] + highs).reshape(-1, lows.shape[1])
    return pairs


class _Terms(NamedTuple):
    """One polynomial: each term's row in the two tables, and its coefficient."""

    low: Array
    high: Array
    coefficients: Array

    def value(self, low: Array, high: Array) -> Array:
        total: Array = self.coefficients.astype(low.dtype) @ (low[self.low] * high[self.high])
        return total


class _Block(NamedTuple):
    """The terms with one number of low cards, by polynomial, low row and high row."""

    low: slice
    high: slice
    matrix: Array
    sums_low: bool
    """The matrix product is the quicker step, so it sums over the longer run of rows."""

    def factors(self, low: Array, high: Array) -> tuple[Array, Array]:
        """A factor from each table, by polynomial, remaining row and shoe."""
        low, high = low[self.low], high[self.high]
        rows, others = (low, high) if self.sums_low else (high, low)
        matrix = self.matrix.astype(rows.dtype, copy=False)
        # A matrix of very few rows is quicker taken a row at a time.
        sums = matrix @ rows if len(matrix) > 3 else (matrix[:, None] @ rows)[:, 0]
        sums = sums.reshape(len(sums) // len(others), len(others), rows.shape[1])
        return (sums, high[None]) if self.sums_low else (low[None], sums)


class Kernel:
    """The ways to draw the first `degree` cards that each of some polynomials counts."""

    def __init__(self, polynomials: Sequence[Polynomial], detail: Detail) -> None:
        self.degree, self.detail = max(map(degree_of, polynomials)), detail
        polynomials = [padded(each, self.degree) for each in polynomials]
        low_digits = sum(0o7 * one for card, one in ONE.items() if is_low(card, detail))
        lows = {cards: cards & low_digits for cards in set().union(*polynomials)}
        self.low = Half(lows.values(), self.degree, detail)
        self.high = Half((cards - low for cards, low in lows.items()), self.degree, detail)
        low_row = {cards: self.low.row[low] for cards, low in lows.items()}
        high_row = {cards: self.high.row[cards - low] for cards, low in lows.items()}
        self.terms = []
        for each in polynomials:
            columns = map(low_row.get, each), map(high_row.get, each), each.values()
            self.terms.append(_Terms(*(np.fromiter(column, np.int64) for column in columns)))
        self.blocks = self._blocks()
        self.most_for_products = self._most_in_floats(to_the_end=False)
        self.most_for_all = self._most_in_floats(to_the_end=True)

    def __call__(self, counts: Array) -> Array:
        """An (n, kinds) array of counts gives a (polynomials, n) array."""
        width = _FEW * max(1, IN_ONE_PASS // (len(self.low.row) + len(self.high.row)) // _FEW)
        if len(counts) <= width:
            return self._one_pass(counts)
        starts = range(0, len(counts), width)
        return np.hstack([self._one_pass(counts[start : start + width]) for start in starts])

    def across(self, lows: Array, highs: Array) -> Array:
        """The same for `every_pair` of these halves of shoes, with tables for the halves alone."""
        if not self.blocks or (np.vstack([lows, highs]) > self.most_for_all).any():
            return self(every_pair(lows, highs))
        tables = self._tables(lows, float)[0], self._tables(highs, float)[1]
        low, high = (
            np.hstack([np.broadcast_to(each, (len(self.terms), *each.shape[1:])) for each in side])
            for side in zip(*(block.factors(*tables) for block in self.blocks), strict=True)
        )
        ways: Array = (low.swapaxes(1, 2) @ high).reshape(len(self.terms), -1).astype(np.int64)
        return ways

    def averaged(self, levels: Sequence[Array], scales: Array) -> Array:
        """For shoes that have lost cards unidentified, each result times the shoe's scale."""
        results = []
        for shoes in (slice(start, start + _FEW) for start in range(0, len(scales), _FEW)):
            columns, scale = [level[shoes].T for level in levels], scales[shoes]
            low, high = (half.averaged_ways(columns, scale) for half in (self.low, self.high))
            results.append([each.value(low, high) // scale for each in self.terms])
        return np.hstack(results)

    def _one_pass(self, counts: Array) -> Array:
        in_tables: type
        in_sums: type
        if self.blocks and (counts <= self.most_for_all).all():
            in_tables, in_sums = float, float
        elif self.blocks and (counts <= self.most_for_products).all():
            in_tables, in_sums = float, np.int64
        else:
            most = int(counts.sum(axis=1).max(initial=0))
            in_tables = in_sums = whole_number_type(perm(most, self.degree))
        low, high = self._tables(counts, in_tables)
        if in_tables is object or not self.blocks:
            return np.array([each.value(low, high) for each in self.terms])
        ways: Array = np.zeros((len(self.terms), len(counts)), in_sums)
        for block in self.blocks:
            factors = block.factors(low, high)
            if in_sums is not in_tables:
                factors = factors[0].astype(in_sums), factors[1].astype(in_sums)
            ways += np.einsum("prn,prn->pn", *factors)
        return ways.astype(np.int64, copy=False)

    def _tables(self, counts: Array, number: type) -> tuple[Array, Array]:
        # In one piece, the memory is used again for the next pass rather than given back.
        both: Array = np.empty((len(self.low.row) + len(self.high.row), len(counts)), number)
        columns: Array = counts.T.astype(number, order="C")
        lows = len(self.low.row)
        return self.low.ways(columns, both[:lows]), self.high.ways(columns, both[lows:])

    def _blocks(self) -> list[_Block]:
        runs = list(zip(self.low.by_size, reversed(self.high.by_size), strict=True))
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
        """The counts of the most decks on which floats are exact. Fewer cards have fewer ways."""
        deck = np.array([sum(members(kind, Detail.SUIT)) for kind in KINDS[self.detail]])
        blocks = [block._replace(matrix=abs(block.matrix)) for block in self.blocks]

        def is_too_many(decks: int) -> bool:
            tables = self._tables(decks * deck[None], float)
            factors = [block.factors(*tables) for block in blocks]
            sizes = [each.max() for pair in (tables, *factors) for each in pair]
            if to_the_end:
                sizes.append(np.max(sum((low * high).sum(axis=1) for low, high in factors)))
            fits = whole_number_type(perm(52 * decks, self.degree)) is not object
            return not (fits and max(sizes) < 0.999 * 2**53)  # a margin for their own rounding

        most: Array = deck * bisect(range(1, 64), False, key=is_too_many)  # more than enough decks
        return most
