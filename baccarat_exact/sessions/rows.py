"""The weight of each profit on one rung, held in three ways that the same walk can use.

`split` gives the profits below one, and the rest. `merged` adds up some rows, none of them empty,
each moved by a gain and times a weight.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any, Self

import numpy as np

from ..engine.kernel import Array
from .plan import TooLarge

MAX_WIDTH = 4_000_000
NEGLIGIBLE = 1e-20
"""A state with a smaller chance may be dropped. What is dropped is added to the error."""


def _extent(parts: "Sequence[tuple[Dense | Reach, int, Any]]") -> tuple[int, int]:
    low = min([row.low + gain for row, gain, _ in parts])
    width = max([row.low + gain + len(row) for row, gain, _ in parts]) - low
    if width > MAX_WIDTH:
        raise TooLarge
    return low, width


class Dense:
    """An array with a cell for every profit from the lowest up."""

    __slots__ = ("cells", "low")
    NANOSECONDS = 1.2
    """Roughly, to move one cell of floats. Such costs only choose a method."""

    def __init__(self, low: int, cells: Array) -> None:
        self.low, self.cells = low, cells

    @classmethod
    def start(cls, weight: float) -> Self:
        return cls(0, np.array([weight], object if isinstance(weight, int) else float))

    def __len__(self) -> int:
        return len(self.cells)

    def split(self, at: int) -> tuple[Self, Self]:
        cut = min(max(at - self.low, 0), len(self.cells))
        return type(self)(self.low, self.cells[:cut]), type(self)(self.low + cut, self.cells[cut:])

    @classmethod
    def merged(cls, parts: Sequence[tuple[Self, int, Any]]) -> Self:
        low, width = _extent(parts)
        cells = np.zeros(width, parts[0][0].cells.dtype)
        for number, (row, gain, weight) in enumerate(parts):
            start = row.low + gain - low
            window = cells[start : start + len(row.cells)]
            weighted = row.cells if weight == 1 else row.cells * weight
            if number:
                window += weighted
            else:
                window[:] = weighted
        return cls(low, cells)

    def total(self) -> Any:
        return self.cells.sum()

    def items(self) -> Iterable[tuple[int, Any]]:
        return enumerate(self.cells.tolist(), self.low)

    def trimmed(self) -> Self:
        kept = np.flatnonzero(self.cells >= NEGLIGIBLE)
        first, last = (int(kept[0]), int(kept[-1])) if len(kept) else (0, -1)
        return type(self)(self.low + first, self.cells[first : last + 1])


class Sparse:
    """Only the profits that arise, for stakes whose common grain is very fine."""

    __slots__ = ("cells",)
    NANOSECONDS = 200.0

    def __init__(self, cells: dict[int, Any]) -> None:
        self.cells = cells

    @classmethod
    def start(cls, weight: float) -> Self:
        return cls({0: weight})

    def __len__(self) -> int:
        return len(self.cells)

    def split(self, at: int) -> tuple[Self, Self]:
        below = {profit: weight for profit, weight in self.items() if profit < at}
        rest = {profit: weight for profit, weight in self.items() if profit >= at}
        return type(self)(below), type(self)(rest)

    @classmethod
    def merged(cls, parts: Sequence[tuple[Self, int, Any]]) -> Self:
        cells: dict[int, Any] = defaultdict(int)
        for row, gain, factor in parts:
            for profit, weight in row.items():
                cells[profit + gain] += weight * factor
        return cls(cells)

    def total(self) -> Any:
        return sum(self.cells.values())

    def items(self) -> Iterable[tuple[int, Any]]:
        return self.cells.items()

    def trimmed(self) -> Self:
        return type(self)({at: weight for at, weight in self.items() if weight >= NEGLIGIBLE})


class Reach:
    """A bit for each profit that can arise, which tells in a moment what a walk would cost."""

    __slots__ = ("bits", "low")

    def __init__(self, low: int = 0, bits: int = 1) -> None:
        self.low, self.bits = low, bits

    def __len__(self) -> int:
        return self.bits.bit_length()

    def split(self, at: int) -> tuple[Self, Self]:
        cut = min(max(at - self.low, 0), len(self))
        rest = self.bits >> cut
        return type(self)(self.low, self.bits ^ (rest << cut)), type(self)(self.low + cut, rest)

    @classmethod
    def merged(cls, parts: Sequence[tuple[Self, int, Any]]) -> Self:
        low, bits = _extent(parts)[0], 0
        for row, gain, _ in parts:
            bits |= row.bits << (row.low + gain - low)
        return cls(low, bits)
