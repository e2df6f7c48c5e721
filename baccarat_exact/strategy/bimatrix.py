"""This module finds one Nash equilibrium of a small two-person game, in exact arithmetic."""

from fractions import Fraction

import numpy as np

from ..engine.ways import Array

_RIGHT_HAND_COLUMN = -1


def equilibrium(row_gains: Array, column_gains: Array) -> tuple[list[Fraction], list[Fraction]]:
    """Return a Nash equilibrium of the two-person game with these payoff matrices.

    The result is (probability of playing each row, probability of playing each column).
    """
    height, width = row_gains.shape
    rows, columns = range(height), range(height, height + width)

    # This is the method of Lemke and Howson, "Equilibrium points of bimatrix games" (1964). Each
    # row, and then each column, has a number called its label. A pair of mixed strategies holds a
    # label if that row or column is unplayed or is a best reply. An equilibrium holds all labels.

    # Making every gain positive changes no best reply.
    row_gains = row_gains - row_gains.min() + 1
    column_gains = column_gains - column_gains.min() + 1

    # Against a side's weights, no strategy of the other side may gain more than 1. Both sides
    # start with weights of 0, which hold all labels.
    of_rows = _Tableau(np.hstack([column_gains.T, np.identity(width, object)]), slacks=columns)
    of_columns = _Tableau(np.hstack([np.identity(height, object), row_gains]), slacks=rows)

    # Drop one label, by bringing it into the basis of its side. That side picks up another.
    dropped = rows[0]
    moved, waiting = of_rows, of_columns
    picked_up = moved.pivot(dropped)

    # The new label is held twice, so the other side drops it, until all labels are held again.
    while picked_up != dropped:
        moved, waiting = waiting, moved
        picked_up = moved.pivot(picked_up)

    return of_rows.mix(rows), of_columns.mix(columns)


class _Tableau:
    """This is a simplex tableau, in integers, of the constraints on one side's mixed strategy."""

    def __init__(self, coefficients: Array, slacks: range) -> None:
        self.rows = np.hstack([coefficients, np.ones((len(coefficients), 1), object)])
        self.slacks = slacks
        self.basis = list(slacks)
        self.last_pivot = 1

    def pivot(self, entering: int) -> int:
        """Bring variable `entering` into the basis, and return the leaving variable's index."""
        column = self.rows[:, entering].copy()
        row = self._tightest_row(column)
        pivot_row, pivot = self.rows[row].copy(), column[row]
        # Clear the column by cross-multiplying. The last pivot divides every entry (Bareiss).
        self.rows = (self.rows * pivot - np.outer(column, pivot_row)) // self.last_pivot
        self.rows[row], self.last_pivot = pivot_row, pivot
        leaving, self.basis[row] = self.basis[row], entering
        return leaving

    def _tightest_row(self, column: Array) -> int:
        """Return the row to pivot on in this column, by the simplex method's minimum ratio test."""
        candidates = [row for row, entry in enumerate(column) if entry > 0]
        # Breaking ties by the slack columns in turn keeps a degenerate game from cycling.
        for label in (_RIGHT_HAND_COLUMN, *self.slacks):
            ratios = {row: Fraction(self.rows[row, label], column[row]) for row in candidates}
            least = min(ratios.values())
            candidates = [row for row in candidates if ratios[row] == least]
            if len(candidates) == 1:
                break
        return candidates[0]

    def mix(self, labels: range) -> list[Fraction]:
        """Return the current values of the variables numbered `labels`, scaled to add up to 1."""
        basic = dict(zip(self.basis, self.rows[:, _RIGHT_HAND_COLUMN], strict=True))
        weights = [basic.get(label, 0) for label in labels]
        return [Fraction(weight, sum(weights)) for weight in weights]
