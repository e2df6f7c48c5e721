"""Telling a batch's rows of sums and averages from its shoes."""

import re
from collections.abc import Sequence

from .headings import POINTS
from .rows import TOTALS

Counts = tuple[int, ...]

SUMMARY = re.compile(
    r"(?i)(?=\D*$)"  # Most labels hold a number, and are turned down at once.
    rf"\W*(?:(?P<total>{'|'.join(TOTALS)}|grand[ _]total|total[ _]cards)"
    r"|(?P<average>averages?|avg|mean|mittelwert|moyenne|promedio)"
    r"|(?P<minimum>min|minimum)|(?P<maximum>max|maximum)"
    rf"|(?P<points>{POINTS})"
    r"|(?P<statistic>median|std|std?[. ]*dev|standard deviation|variance))\W*"
)
"""The label of a row that sums up the others, or describes the cards. Its group says how."""


class Above:
    """What the shoes so far come to."""

    def __init__(self, width: int) -> None:
        self.shoes = self.cards = 0
        self.last: Counts = ()
        self._extremes: list[set[int]] = [set() for _ in range(width)]
        self._sums = [0] * width

    def add(self, columns: Sequence[Sequence[int]]) -> None:
        """More shoes, as a column of counts for each kind of card."""
        self.shoes += len(columns[0])
        self.last = tuple(column[-1] for column in columns)
        for at, column in enumerate(columns):
            self._sums[at] += sum(column)
            seen = self._extremes[at].union(column)
            self._extremes[at] = {min(seen), max(seen)}
        self.cards = sum(self._sums)

    def come_to(self, kind: str, counts: Counts) -> bool:
        """Whether these counts are the total, average, minimum or maximum of the shoes."""
        if not self.shoes:
            return False
        if kind == "average":  # rounded either way
            pairs = zip(counts, self._sums, strict=True)
            return all(abs(count * self.shoes - total) < self.shoes for count, total in pairs)
        if kind in ("minimum", "maximum"):
            return counts == tuple(map(min if kind == "minimum" else max, self._extremes))
        return counts == tuple(self._sums)


def could_be_chance(total: Counts, last: Counts) -> bool:
    """Whether a shoe might well be the sum of those above, as 3 decks are after 1 and 2."""
    is_multiple = all(a * sum(last) == b * sum(total) for a, b in zip(total, last, strict=True))
    return is_multiple or sum(map(bool, total)) < 5
