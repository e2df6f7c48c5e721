"""This module counts the ways to draw given cards, such as 5, 5, 9, from many shoes at once."""

from collections.abc import Iterable, Sequence
from functools import cache
from itertools import pairwise, starmap
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..game.cards import KINDS, Card, Detail
from .multiset import NOTHING, ONE, Multiset, cards_in, size_of
from .pools import is_one_of, members

Array = NDArray[Any]


class _Drawn(NamedTuple):
    """This describes the draw of one card, after other cards have been drawn.

    `gone` counts the earlier cards with the same value, with the same rank, and with the same rank
    and suit.
    """

    card: Card
    gone: tuple[int, ...]


class WaysTable:
    """This computes a table of the number of ways to draw given cards from given shoes.

    The table has a column for each shoe, and a row for each multiset (unordered set of cards) in
    `groups`. `runs[g][n]` is the slice of rows for the n-card multisets of `groups[g]`.
    """

    def __init__(self, groups: Sequence[Iterable[Multiset]], degree: int, detail: Detail) -> None:
        rows, by_size = [NOTHING], [_with_shorter(group, degree) for group in groups]
        self.runs = [[slice(0, 1)] for _ in groups]
        for size in range(1, degree + 1):
            for runs, multisets in zip(self.runs, by_size, strict=True):
                runs.append(slice(len(rows), len(rows) + len(multisets[size])))
                rows += sorted(multisets[size])
        self.row = {multiset: row for row, multiset in enumerate(rows)}
        draws: dict[_Drawn, int] = {}
        draw = np.array([0, *(draws.setdefault(_last_draw(each), len(draws)) for each in rows[1:])])
        shorter = np.array([0, *(self.row[_shorter(each)] for each in rows[1:])])
        sizes = starmap(slice, pairwise(run.stop for run in self.runs[-1]))
        self._steps = [(run, shorter[run], draw[run]) for run in sizes]
        self._draws = list(draws)
        self._detail, self._pool = detail, cache(self._pool_of)

    def ways(self, counts: Array, number: type) -> Array:
        """Count the ways to draw each of this table's multisets of cards from each shoe.

        `counts` has a row of card counts for each shoe. The result has a row for each multiset, a
        column for each shoe, and the dtype `number`.
        """
        kinds, gone = self._pool(self._detail, self._detail)
        # A shoe holds at most a billion cards, so floats add its counts exactly.
        left = kinds @ counts.T - gone
        if number is not float:
            left = left.astype(np.int64).astype(number, copy=False)
        table: Array = np.empty((len(self.row), len(counts)), number)
        table[0] = 1
        # Each row is an earlier one, which lacks its last card, times what is left of that card.
        for run, shorter, draws in self._steps:
            rows = table[: run.start].take(shorter, 0, table[run], "clip")
            rows *= left.take(draws, 0)
        return table

    def averaged_ways(self, levels: Sequence[Array], scale: Array) -> Array:
        """Compute the same table as `ways`, for shoes from which unidentified cards were removed.

        Each entry is an average over the possible removed cards, multiplied by the shoe's `scale`.
        `levels` holds the shoes' card counts by value, by rank and, if needed, by suit.
        """

        def left(level: Detail, known: Detail) -> Array:
            kinds, gone = self._pool(level, known)
            counts: Array = np.maximum(kinds @ levels[level].T - gone, 0)
            return counts.astype(np.int64).astype(object)

        these, out_of = left(Detail.VALUE, Detail.VALUE), np.ones(1, object)
        for coarser, level in pairwise(list(Detail)[: len(levels)]):
            these, out_of = these * left(level, level), out_of * np.maximum(left(level, coarser), 1)
        table = np.empty((len(self.row), len(scale)), object)
        table[0] = scale
        for run, shorter, draws in self._steps:
            table[run] = table[shorter] * these[draws] // out_of[draws]
        return table

    def _pool_of(self, level: Detail, known: Detail) -> tuple[Array, Array]:
        """Return the arrays (mask, gone) for counting the cards available to each single-card draw.

        Both have a row for each draw that this table uses. `mask` selects the kinds in
        `KINDS[level]` that match the drawn card, and `gone` counts the matching cards drawn
        earlier. `known` specifies whether cards are matched by value, by rank or by suit.
        """
        kinds = [members(card.seen_by(known), level) for card, _ in self._draws]
        gone = [draw.gone[known] for draw in self._draws]
        return np.array(kinds, float).reshape(-1, len(KINDS[level])), np.array(gone, float)[:, None]


def _with_shorter(multisets: Iterable[Multiset], degree: int) -> list[set[Multiset]]:
    """Return the multisets of cards and all their prefixes, in a list of sets indexed by size.

    A prefix is a multiset with one or more of its last cards dropped.
    """
    by_size: list[set[Multiset]] = [set() for _ in range(degree + 1)]
    for multiset in multisets:
        by_size[size_of(multiset)].add(multiset)
    for size in range(degree, 0, -1):
        by_size[size - 1].update(map(_shorter, by_size[size]))
    return by_size


def _shorter(multiset: Multiset) -> Multiset:
    return multiset - ONE[cards_in(multiset)[-1]]


def _last_draw(multiset: Multiset) -> _Drawn:
    *earlier, card = cards_in(multiset)
    alike = [other for other in earlier if other.value == card.value]
    kinds = map(card.seen_by, Detail)
    return _Drawn(card, tuple(sum(is_one_of(other, kind) for other in alike) for kind in kinds))
