"""The ways to draw each multiset from one half of the shoe, for many shoes at once."""

from collections.abc import Iterable, Sequence
from functools import cache
from itertools import accumulate, pairwise
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..game.cards import KINDS, Card, Detail
from .multiset import NOTHING, ONE, Multiset, cards_in, size_of
from .pools import is_one_of, members

Array = NDArray[Any]


class _Drawn(NamedTuple):
    """A card, with how many of its value, of its rank and of its own kind have gone before it."""

    card: Card
    gone: tuple[int, ...]


class Half:
    """A table with a row for each multiset, the shortest first, and a column for each shoe.

    Each row is an earlier one, which lacks its last card, times what is left of that card.
    """

    def __init__(self, multisets: Iterable[Multiset], degree: int, detail: Detail) -> None:
        by_size: list[set[Multiset]] = [{NOTHING}, *(set() for _ in range(degree))]
        for multiset in multisets:
            by_size[size_of(multiset)].add(multiset)
        for size in range(degree, 0, -1):
            by_size[size - 1].update(map(_shorter, by_size[size]))
        rows = [multiset for same_size in by_size for multiset in sorted(same_size)]
        self.row = {multiset: row for row, multiset in enumerate(rows)}
        ends = list(accumulate(map(len, by_size)))
        self.by_size = list(map(slice, [0, *ends], ends))
        draws: dict[_Drawn, int] = {}
        self._draw = np.array(
            [0, *(draws.setdefault(_last(each), len(draws)) for each in rows[1:])]
        )
        self._shorter = np.array([0, *(self.row[_shorter(each)] for each in rows[1:])])
        self._draws = list(draws)
        self._detail, self._pool = detail, cache(self._pool_of)

    def ways(self, counts: Array, table: Array) -> Array:
        """Fill in the table. `counts` has a row for each kind of card."""
        kinds, gone = self._pool(self._detail, self._detail)
        left = kinds.astype(counts.dtype) @ counts - gone
        table[0] = 1
        for rows in self.by_size[1:]:
            table[: rows.start].take(self._shorter[rows], 0, table[rows], "clip")
            table[rows] *= left.take(self._draw[rows], 0)
        return table

    def averaged_ways(self, levels: Sequence[Array], scale: Array) -> Array:
        """The same times `scale`, from counts at each level of detail: see `pools`."""

        def left(level: Detail, known: Detail) -> Array:
            kinds, gone = self._pool(level, known)
            counts: Array = np.maximum(kinds @ levels[level] - gone, 0)
            return counts.astype(object)

        these, out_of = left(Detail.VALUE, Detail.VALUE), np.ones(1, object)
        for coarser, level in pairwise(list(Detail)[: len(levels)]):
            these, out_of = these * left(level, level), out_of * np.maximum(left(level, coarser), 1)
        table = np.empty((len(self.row), len(scale)), object)
        table[0] = scale
        for rows in self.by_size[1:]:
            draws = self._draw[rows]
            table[rows] = table[self._shorter[rows]] * these[draws] // out_of[draws]
        return table

    def _pool_of(self, level: Detail, known: Detail) -> tuple[Array, Array]:
        """For each draw, known only so far: which counts of a level hold it, and what has gone."""
        kinds = [members(card.seen_by(known), level) for card, _ in self._draws]
        gone = [[draw.gone[known]] for draw in self._draws]
        width = len(KINDS[level])
        return np.array(kinds, int).reshape(-1, width), np.array(gone, int).reshape(-1, 1)


def _shorter(multiset: Multiset) -> Multiset:
    return multiset - ONE[cards_in(multiset)[-1]]


def _last(multiset: Multiset) -> _Drawn:
    *earlier, card = cards_in(multiset)
    alike = [other for other in earlier if other.value == card.value]
    kinds = map(card.seen_by, Detail)
    return _Drawn(card, tuple(sum(is_one_of(other, kind) for other in alike) for kind in kinds))
