"""A row holds the weight of each profit on one rung, either in an array or in a dict.

`split` returns the profits below a given one, and the rest. `merged` adds up rows that are not
empty, each shifted by a gain and multiplied by a weight. `trimmed` drops negligible chances.
"""

from collections.abc import Iterable, Sequence
from typing import Any, Self

import numpy as np

from ..engine.ways import Array
from .plan import TooLarge

NEGLIGIBLE = 1e-20


class Dense:
    """This row is an array with a cell for every profit from the lowest up."""

    NANOSECONDS = 1.5  # to move one cell of floats
    MAX_CELLS = 12_000_000

    def __init__(self, low: int, cells: Array) -> None:
        self.low, self.cells = low, cells

    @classmethod
    def start(cls, weight: float) -> Self:
        return cls(0, np.array([weight], object if type(weight) is int else None))

    def __len__(self) -> int:
        return len(self.cells)

    def split(self, at: int) -> tuple[Self, Self]:
        cut = min(max(at - self.low, 0), len(self.cells))
        return type(self)(self.low, self.cells[:cut]), type(self)(self.low + cut, self.cells[cut:])

    @classmethod
    def merged(cls, parts: Sequence[tuple[Self, int, Any]]) -> Self:
        low = min([row.low + gain for row, gain, _ in parts])
        width = max([row.low + gain + len(row) for row, gain, _ in parts]) - low
        if width > cls.MAX_CELLS:
            raise TooLarge
        cells = np.zeros(width, parts[0][0].cells.dtype)
        for number, (row, gain, weight) in enumerate(parts):
            start = row.low + gain - low
            window = cells[start : start + len(row.cells)]
            weighted = row.cells if weight == 1 else row.cells * weight
            if number:
                window += weighted
            else:  # Adding a long integer to 0 would copy it.
                window[:] = weighted
        return cls(low, cells)

    def total(self) -> Any:
        return self.cells.sum()

    def items(self) -> Iterable[tuple[int, Any]]:
        filled = np.flatnonzero(self.cells)
        profits = [self.low + at for at in filled.tolist()]
        return zip(profits, self.cells[filled].tolist(), strict=True)

    def trimmed(self) -> Self:
        kept = np.flatnonzero(self.cells >= NEGLIGIBLE)
        first, last = (int(kept[0]), int(kept[-1])) if len(kept) else (0, -1)
        return type(self)(self.low + first, self.cells[first : last + 1])


class Sparse(dict[int, Any]):
    """This row holds only the profits that arise, which suits profits that lie far apart."""

    NANOSECONDS = 250.0
    MAX_CELLS = 2_000_000

    @classmethod
    def start(cls, weight: float) -> Self:
        return cls({0: weight})

    def split(self, at: int) -> tuple[Self, Self]:
        below = {profit: weight for profit, weight in self.items() if profit < at}
        rest = {profit: weight for profit, weight in self.items() if profit >= at}
        return type(self)(below), type(self)(rest)

    @classmethod
    def merged(cls, parts: Sequence[tuple["Dense | Sparse", int, Any]]) -> Self:
        cells = cls()
        for row, gain, factor in parts:
            for profit, weight in row.items():
                cells[profit + gain] = cells.get(profit + gain, 0) + weight * factor
        return cells

    def total(self) -> Any:
        return sum(self.values())

    def trimmed(self) -> Self:
        return type(self)({at: weight for at, weight in self.items() if weight >= NEGLIGIBLE})
