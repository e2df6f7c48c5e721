"""Numbers of deals on many shoes at once, exactly, by matrix products.

In ordinary powers, with a constant 1 as one more variable, every term of a polynomial is a
product of six variables. Sort them and call the third the pivot: a pair comes from the variables
up to it, and a triple from the variables from it on. For each pivot the coefficients then form a
dense matrix between pairs and triples, and 418 products a shoe serve all 8,008 terms.

A polynomial here counts some of the N(N-1)...(N-5) deals. With all its terms taken as positive
and every count as at least 1, it is at most M(M+1)...(M+5), where M is N plus the number of
kinds, and no partial sum is larger. Below 2 ** 53, float64 therefore holds nothing but exact
whole numbers. Past that the same steps run in int64, and past 2 ** 63 in Python's integers.
"""

from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from itertools import combinations_with_replacement
from math import comb, perm, prod
from threading import get_ident
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .polynomial import Polynomial, in_powers

Array = NDArray[Any]

DEGREE = 6
CHUNK = 384
"""Shoes in one pass, few enough that their products stay in the processor's cache."""


def all_deals(cards: Array, degree: int) -> Array:
    """N(N-1)... for each number of cards: int64 if every one fits, else Python integers."""
    fits = perm(int(cards.max(initial=0)), degree) < 2**63
    cards = cards.astype(np.int64 if fits else object, copy=False)
    deals = cards.copy()
    for dealt in range(1, degree):
        deals *= cards - dealt
    return deals


class Kernel:
    """Evaluates polynomials that count deals, each in the counts of `kinds` kinds of card."""

    def __init__(self, polynomials: Sequence[Polynomial], kinds: int) -> None:
        self.outputs, self.kinds = len(polynomials), kinds
        variables = range(kinds + 1)
        # Pairs are ordered by their last variable and triples by their first, so that a pivot's
        # pairs begin the one list and its triples end the other.
        pairs = [(low, high) for high in variables for low in range(high + 1)]
        triples = list(combinations_with_replacement(variables, 3))
        pair_at: dict[tuple[int, ...], int] = {pair: at for at, pair in enumerate(pairs)}
        triple_at: dict[tuple[int, ...], int] = {
            triple: at - len(triples) for at, triple in enumerate(triples)
        }
        self.blocks = [
            np.zeros((self.outputs, pair_at[pivot, pivot] + 1, -triple_at[(pivot,) * 3]), np.int64)
            for pivot in variables
        ]
        for output, polynomial in enumerate(polynomials):
            for monomial, coefficient in in_powers(polynomial).items():
                term = (*monomial, *[kinds] * (DEGREE - len(monomial)))
                self.blocks[term[2]][output, pair_at[term[:2]], triple_at[term[3:]]] = coefficient

    def __call__(self, counts: Array, cards: Array) -> Array:
        """An (n, kinds) array of counts and its row sums give an (n, outputs) array of deals."""
        most = int(cards.max(initial=0))
        number = self._number_type(most)
        result = np.empty((len(counts), self.outputs), object if number is object else np.int64)
        small = cards <= most // 2
        if number is not np.float64 and small.any():
            # A few huge shoes must not slow down the rest.
            for rows in (small, ~small):
                result[rows] = self(counts[rows], cards[rows])
            return result
        width = min(CHUNK, 1 << (len(counts) - 1).bit_length())
        variables, steps, sums = _plan(self, number, width, get_ident())
        # NumPy would otherwise copy rows this short through its buffer, at twice the cost.
        buffer_size = np.setbufsize(16)
        try:
            for start in range(0, len(counts), width):
                chunk = counts[start : start + width]
                variables[:-1, : len(chunk)] = chunk.T
                for step in steps:
                    step()
                result[start : start + width] = sums[:, : len(chunk)].T
        finally:
            np.setbufsize(buffer_size)
        return result

    def _number_type(self, cards: int) -> type:
        bound = perm(cards + self.kinds + DEGREE - 1, DEGREE)
        return np.float64 if bound < 2**53 else np.int64 if bound < 2**63 else object


@lru_cache(maxsize=16)
def _plan(
    kernel: Kernel, number: type, width: int, thread: int
) -> tuple[Array, list[Callable[[], object]], Array]:
    """Arrays for the variables and the sums, and the steps from the one to the other.

    Slicing costs as much as the arithmetic, so it is done once here. Each thread has its own.
    """
    size, outputs = kernel.kinds + 1, kernel.outputs
    ones = partial(_aligned_ones, number, width)
    variables, sums, by_pivot = ones(size), ones(outputs), ones(size, outputs)
    pairs, tails, triples = (
        ones(comb(size + 1, 2)),
        ones(comb(size + 1, 2)),
        ones(comb(size + 2, 3)),
    )
    scratch = ones(outputs * len(pairs))
    steps: list[Callable[[], object]] = []
    for pivot in reversed(range(size)):
        x, block = variables[pivot], kernel.blocks[pivot]
        its_pairs, its_triples = pairs[: block.shape[1]], triples[-block.shape[2] :]
        its_tails = tails[-comb(size - pivot + 1, 2) :]  # the last two variables of its triples
        steps += [
            partial(np.multiply, variables[: pivot + 1], x, its_pairs[-pivot - 1 :]),
            partial(np.multiply, variables[pivot:], x, its_tails[: size - pivot]),
            partial(np.multiply, its_tails, x, its_triples[: len(its_tails)]),
        ]
    for pivot, block in enumerate(kernel.blocks):
        short, long = pairs[: block.shape[1]], triples[-block.shape[2] :]
        if len(short) > len(long):  # The matrix product is the faster step: give it the long side.
            short, long, block = long, short, block.transpose(0, 2, 1)
        matrix: Array = np.ascontiguousarray(block.reshape(-1, len(long)), number)
        products = scratch[: len(matrix)]
        by_output = products.reshape(outputs, len(short), width)
        steps += [
            partial(np.matmul, matrix, long, products),
            partial(np.einsum, "osn,sn->on", by_output, short, out=by_pivot[pivot]),
        ]
    steps.append(partial(np.einsum, "pon,pn->on", by_pivot, variables, out=sums))
    return variables, steps, sums


def _aligned_ones(number: type, width: int, *rows: int) -> Array:
    """An array that starts on a cache line, which wide vector loads need for full speed."""
    size = prod(rows) * width
    memory: Array = np.ones(size + 8, number)
    start = -memory.ctypes.data % 64 // memory.itemsize
    return memory[start : start + size].reshape(*rows, width)
