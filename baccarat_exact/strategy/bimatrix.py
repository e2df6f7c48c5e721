"""This module finds one equilibrium of a small two-person game, in whole numbers.

The method is that of Lemke and Howson, "Equilibrium points of bimatrix games" (1964). Every pure
strategy of either side has a label: the rows first, then the columns. A pair of mixes *has* a
label if that strategy is unplayed or is a best reply, so an equilibrium is a pair with all labels.

1. Make every gain positive, which changes no best reply.
2. Give each side a tableau, and start both at the mix of nothing, which has all labels.
3. Drop one label, by bringing it into the basis of its side. That side picks up another.
4. The new label is now held twice, so the other side drops it. Take turns like this.
5. When the label picked up is the one first dropped, all are held again: read off the mixes.
"""

from fractions import Fraction

import numpy as np

from ..engine.ways import Array

_BOUND = -1
"""This is the index of a tableau's last column, which holds the right-hand sides."""


def equilibrium(row_gains: Array, column_gains: Array) -> tuple[list[Fraction], list[Fraction]]:
    """Return chances for the rows and for the columns, each a best reply to the other."""
    height, width = row_gains.shape
    rows, columns = range(height), range(height, height + width)

    # Step 1
    row_gains = row_gains - row_gains.min() + 1
    column_gains = column_gains - column_gains.min() + 1

    # Step 2. Against a side's weights, no strategy of the other side may gain more than 1.
    of_rows = _Tableau(np.hstack([column_gains.T, np.identity(width, object)]), slacks=columns)
    of_columns = _Tableau(np.hstack([np.identity(height, object), row_gains]), slacks=rows)

    # Step 3
    dropped = rows[0]
    moved, waiting = of_rows, of_columns
    picked_up = moved.pivot(dropped)

    # Step 4
    while picked_up != dropped:
        moved, waiting = waiting, moved
        picked_up = moved.pivot(picked_up)

    # Step 5
    return of_rows.mix(rows), of_columns.mix(columns)


class _Tableau:
    """This holds one side's equations. The variables outside its basis are 0."""

    def __init__(self, coefficients: Array, slacks: range) -> None:
        self.rows = np.hstack([coefficients, np.ones((len(coefficients), 1), object)])
        self.slacks = slacks
        self.basis = list(slacks)
        self.last_pivot = 1

    def pivot(self, entering: int) -> int:
        """Bring a label into the basis, and return the one that leaves."""
        column = self.rows[:, entering].copy()
        row = self._tightest_row(column)
        pivot_row, pivot = self.rows[row].copy(), column[row]
        # Clear the column by cross-multiplying. The last pivot divides every entry (Bareiss).
        self.rows = (self.rows * pivot - np.outer(column, pivot_row)) // self.last_pivot
        self.rows[row], self.last_pivot = pivot_row, pivot
        leaving, self.basis[row] = self.basis[row], entering
        return leaving

    def _tightest_row(self, column: Array) -> int:
        """Return the row that first stops the entering variable from growing.

        Ties are broken by the slack columns in turn, which keeps a degenerate game from cycling.
        """
        candidates = [row for row, entry in enumerate(column) if entry > 0]
        for label in (_BOUND, *self.slacks):
            ratios = {row: Fraction(self.rows[row, label], column[row]) for row in candidates}
            least = min(ratios.values())
            candidates = [row for row in candidates if ratios[row] == least]
            if len(candidates) == 1:
                break
        return candidates[0]

    def mix(self, labels: range) -> list[Fraction]:
        """Return the weights of these strategies, scaled to add up to 1."""
        basic = dict(zip(self.basis, self.rows[:, _BOUND], strict=True))
        weights = [basic.get(label, 0) for label in labels]
        return [Fraction(weight, sum(weights)) for weight in weights]
