"""One equilibrium of a small two-person game, by Lemke and Howson's method, in integers."""

from fractions import Fraction

import numpy as np

from ..engine.kernel import Array


class _Tableau:
    """One side's polytope. Its columns are labelled by the strategies of both sides."""

    def __init__(self, left: Array, right: Array, slacks: range) -> None:
        self.rows = np.hstack([left, right, np.ones((len(left), 1), object)])
        self.basis, self.tie_breakers, self.divisor = list(slacks), [-1, *slacks], 1

    def pivot(self, entering: int) -> int:
        """Bring a label into the basis, and return the one that leaves."""
        column = self.rows[:, entering].copy()
        candidates = [row for row, entry in enumerate(column) if entry > 0]
        # Breaking ties lexicographically keeps a degenerate game from cycling.
        for label in self.tie_breakers:
            ratios = {row: Fraction(self.rows[row, label], column[row]) for row in candidates}
            least = min(ratios.values())
            candidates = [row for row in candidates if ratios[row] == least]
            if len(candidates) == 1:
                break
        (row,) = candidates
        kept = self.rows[row].copy()
        self.rows = (self.rows * column[row] - np.outer(column, kept)) // self.divisor
        self.rows[row], self.divisor = kept, column[row]
        leaving, self.basis[row] = self.basis[row], entering
        return leaving

    def mix(self, labels: range) -> list[Fraction]:
        basic = dict(zip(self.basis, self.rows[:, -1], strict=True))
        weights = [basic.get(label, 0) for label in labels]
        return [Fraction(weight, sum(weights)) for weight in weights]


def equilibrium(row_gains: Array, column_gains: Array) -> tuple[list[Fraction], list[Fraction]]:
    """A mix of the rows and a mix of the columns, each a best reply to the other."""
    height, width = row_gains.shape
    rows, columns = range(height), range(height, height + width)
    row_gains, column_gains = (gains - gains.min() + 1 for gains in (row_gains, column_gains))
    of_rows = _Tableau(column_gains.T, np.identity(width, object), columns)
    of_columns = _Tableau(np.identity(height, object), row_gains, rows)
    turn, waiting = of_rows, of_columns
    label = turn.pivot(0)
    while label != 0:
        turn, waiting = waiting, turn
        label = turn.pivot(label)
    return of_rows.mix(rows), of_columns.mix(columns)
