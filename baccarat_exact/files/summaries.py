"""Telling a batch's rows of sums and averages from its shoes."""

import re
from collections.abc import Callable, Iterable

from .headings import TOTALS

Counts = tuple[int, ...]

SUMMARY = re.compile(
    rf"(?i)\W*(?:(?P<total>{'|'.join(TOTALS)}|grand[ _]total|total[ _]cards)"
    r"|(?P<average>averages?|avg|mean|mittelwert|moyenne|promedio)"
    r"|(?P<minimum>min|minimum)|(?P<maximum>max|maximum)"
    r"|(?P<statistic>median|std|std?[. ]*dev|standard deviation|variance))\W*"
)
"""The label of a row that sums up the others. The name of the group that matches says how."""

_BLOCK = 1_000


class Above:
    """What the shoes so far come to. They are folded up now and then, so memory stays flat."""

    def __init__(self) -> None:
        self.shoes = self.cards = 0
        self.last: Counts = ()
        self._recent: list[Counts] = []
        self._folded: dict[Callable[[Iterable[int]], int], list[Counts]] = {
            sum: [],
            min: [],
            max: [],
        }

    def add(self, counts: Counts, cards: int) -> None:
        self.shoes += 1
        self.cards += cards
        self.last = counts
        self._recent.append(counts)
        if not self.shoes % _BLOCK:
            self._folded = {fold: [self._by_column(fold)] for fold in self._folded}
            self._recent = []

    def come_to(self, kind: str, counts: Counts) -> bool:
        """Whether these counts are the total, average, minimum or maximum of the shoes."""
        if not self.shoes:
            return False
        if kind == "average":  # rounded either way
            pairs = zip(counts, self._by_column(sum), strict=True)
            return all(abs(count * self.shoes - total) < self.shoes for count, total in pairs)
        folds: dict[str, Callable[[Iterable[int]], int]] = {"minimum": min, "maximum": max}
        return counts == self._by_column(folds.get(kind, sum))

    def _by_column(self, fold: Callable[[Iterable[int]], int]) -> Counts:
        return tuple(map(fold, zip(*self._folded[fold], *self._recent, strict=True)))


def could_be_chance(total: Counts, last: Counts) -> bool:
    """Whether a shoe might well be the sum of those above, as 3 decks are after 1 and 2."""
    is_multiple = all(a * sum(last) == b * sum(total) for a, b in zip(total, last, strict=True))
    return is_multiple or sum(map(bool, total)) < 5
