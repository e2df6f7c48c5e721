"""This module finds the chance of each profit in a session by stepping through it coup by coup.

Each level (rung) of the betting system has a row, which holds the chance of each running profit.
Running times are estimated and never measured, so that every machine chooses the same algorithm.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import replace
from fractions import Fraction
from itertools import accumulate, count
from math import inf, log, log2
from typing import Any, NamedTuple, TypeVar

import numpy as np

from ..engine.ways import Array
from ..progress import Progress
from .plan import Plan, TooLarge
from .results import NEGLIGIBLE, ROUNDOFF, DenseRow, Profits, Solution, SparseRow

Row = TypeVar("Row", DenseRow, SparseRow)

MAX_BYTES = 200_000_000
TRIAL_SECONDS = 0.2
ENDED = 1e-14
"""A calculation in floats stops once the chance that play is still going on is less than this."""


class CostEstimate:
    """This predicts the time and memory that a session's calculation will need.

    It extrapolates from the first few coups, so that a costly calculation can be abandoned early.
    """

    def __init__(self, seconds: float, cell_seconds: float, max_cells: float) -> None:
        self.seconds, self.cell_seconds, self.max_cells = seconds, cell_seconds, max_cells
        self.cells, self.spent, self.is_accepted = list[int](), 0.0, False

    def add(self, cells: int, overhead: float, coups_left: float) -> None:
        """Record the cost of computing one coup: `cells` array updates plus `overhead` seconds.

        Raise `TooLarge` if computing `coups_left` more coups is predicted to exceed the budget.
        """
        self.cells.append(cells)
        self.spent += cells * self.cell_seconds + overhead
        if self.spent > 4 * self.seconds:
            raise TooLarge
        if self.is_accepted or self.spent < min(TRIAL_SECONDS, self.seconds / 4):
            return
        # The cells are taken to go on growing as the same power of the coups played.
        played = len(self.cells)
        power = max(log2(cells / self.cells[(played - 1) // 2]), 0)
        longer = min(1 + coups_left / played, 1e6)
        cells_to_come = cells * played * (longer ** (power + 1) - 1) / (power + 1)
        to_come = cells_to_come * self.cell_seconds + overhead * coups_left
        if to_come > self.seconds or cells * longer**power > self.max_cells:
            raise TooLarge
        self.is_accepted = True


class Floor(NamedTuple):
    """A floor is a cut-off below which all final profits are counted as one result."""

    profit: int
    best: list[Array]
    """`best[coups played][betting level]` is the most that the gambler can still win."""

    def drop_hopeless(self, played: int, rows: dict[int, Row]) -> dict[int, Row]:
        """Remove the running profits that cannot recover to `self.profit` before the session ends.

        `rows` maps each betting level to its distribution of profit after `played` coups. Return a
        new mapping of the same form.
        """
        best = self.best[played]
        return {rung: row.split(self.profit - best[rung])[1] for rung, row in rows.items()}


def best_gains(plan: Plan, coups: int) -> list[Array]:
    """Return a table of the most that a gambler can win in the rest of a session of `coups` coups.

    The table is indexed as `[coups already played][current betting level]`.
    """
    top = coups if plan.growth else len(plan.ladder.multiples) - 1
    moves = [plan.rung(rung).moves for rung in range(top + 1)]
    starts = [0, *accumulate(map(len, moves[:-1]))]
    gains = np.array([move.gain for each in moves for move in each], object)
    next_rungs = np.array([min(move.rung, top) for each in moves for move in each])
    if len(gains) * coups > 5_000_000:
        raise TooLarge
    best: list[Array] = [np.zeros(top + 1, object)]
    for _ in range(coups):
        best.append(np.maximum(np.maximum.reduceat(gains + best[-1][next_rungs], starts), 0))
    return best[::-1]


class Moments(NamedTuple):
    """This holds three weighted sums, from which the mean and variance of profit are computed.

    The fields are the sums of weight, of weight * profit, and of weight * profit².
    """

    weight: int = 0
    profit: int = 0
    square: int = 0

    def plus(self, other: "Moments", times: int = 1, gain: int = 0) -> "Moments":
        """Return new `Moments` that add `other` to `self`.

        The weights of `other` are first multiplied by `times`, and its profits increased by `gain`.
        """
        return Moments(
            self.weight + times * other.weight,
            self.profit + times * (other.profit + gain * other.weight),
            self.square + times * (other.square + gain * (2 * other.profit + gain * other.weight)),
        )


class MomentsByRung:
    """This tracks the mean and variance of profit at each betting level, without listing profits.

    Each chance is stored as an integer numerator over the denominator `out_of`, which grows with
    each coup. If `is_rounded` is true, the denominator is a fixed power of 2 and the numerators are
    rounded.
    """

    def __init__(self, plan: Plan, is_rounded: bool = False) -> None:
        self.plan, self.is_rounded, self.out_of = plan, is_rounded, 1
        if is_rounded:  # A rounding must be negligible even beside the square of the largest gain.
            largest = max(abs(move.gain) for move in plan.rung(plan.options.coups or 0).moves)
            self.out_of = 2 ** (2 * largest.bit_length() + 100)
        self.playing, self.ended = defaultdict(Moments, {0: Moments(self.out_of)}), Moments()
        self.visits: dict[int, int] = defaultdict(int)

    def leave(self, leaving: list[tuple[int, Row]]) -> None:
        """Transfer the sessions that stop now from the `playing` totals to the `ended` totals.

        `leaving` describes those sessions as (betting level, distribution of profit) pairs.
        """
        for rung, row in leaving:
            gone = Moments()
            for profit, weight in row.items():
                whole = int(Fraction(weight) * self.out_of) if self.is_rounded else weight
                gone = gone.plus(Moments(whole), gain=profit)
            self.playing[rung] = self.playing[rung].plus(gone, -1)
            self.ended = self.ended.plus(gone)

    def play(self) -> None:
        """Advance the mean and variance of profit by one coup, for sessions still in play."""
        deals, before = self.plan.coup.deals, self.playing
        self.playing = after = defaultdict[int, Moments](Moments)
        for rung, each in before.items():
            self.visits[rung] += each.weight
            for move in self.plan.rung(rung).moves if each.weight else ():
                after[move.rung] = after[move.rung].plus(each, move.weight, move.gain)
        if self.is_rounded:
            for rung, each in after.items():
                after[rung] = Moments(*(total // deals for total in each))
        else:
            self.ended, self.out_of = Moments().plus(self.ended, deals), self.out_of * deals
            for rung in self.visits:
                self.visits[rung] *= deals

    def solution(self, results: Profits, ruin: Any, error: float = 0) -> Solution:
        plan, out_of = self.plan, self.out_of
        _, profit, square = map(sum, zip(self.ended, *self.playing.values(), strict=True))
        variance = plan.unit**2 * Fraction(square * out_of - profit**2, out_of**2)
        if error and variance > 1e300:
            raise TooLarge
        figure = float if error else Fraction
        played = [(plan.coup_at(at), figure(Fraction(n, out_of))) for at, n in self.visits.items()]
        return Solution(results, played, figure(variance), ruin, error)


def _apply_stops(plan: Plan, rows: dict[int, Row]) -> tuple[dict[int, Row], list[tuple[int, Row]]]:
    """Separate the sessions that continue from the sessions that stop at ruin or the goal.

    `rows` maps each betting level to a distribution of profit. Return (continuing, stopped): a
    mapping like `rows`, and a list of (betting level, distribution) pairs.
    """
    playing, leaving = {}, []
    for rung, row in rows.items():
        if plan.goal is not None:
            row, done = row.split(plan.goal)
            leaving.append((rung, done))
        if (least := plan.rung(rung).least_profit) is not None:
            ruined, row = row.split(least)
            leaving.append((rung, ruined))
        if len(row):
            playing[rung] = row
    return playing, [(rung, row) for rung, row in leaving if len(row)]


def _play(
    plan: Plan, rows: dict[int, Row], weight: Callable[[Any], Any]
) -> tuple[dict[int, Row], int]:
    """Advance `rows`, the distribution of profit at each betting level, by one coup.

    `weight(move)` gives the chance or weight of one outcome of the coup. Each new distribution is a
    weighted sum of shifted old distributions. Return (new rows, largest number of terms in such a
    sum). The caller uses the number of terms to bound rounding error.
    """
    parts = defaultdict(list)
    for rung, row in rows.items():
        for move in plan.rung(rung).moves:
            parts[move.rung].append((row, move.gain, weight(move)))
    after, cells = {}, 0
    for rung, each in parts.items():
        row, _, factor = each[0]
        after[rung] = row.merged(_grouped_by_weight(each) if type(factor) is int else each)
        if (cells := cells + len(after[rung])) > 2 * row.MAX_CELLS:
            raise TooLarge
    return after, max(map(len, parts.values()), default=0)


def _grouped_by_weight(parts: list[tuple[Row, int, Any]]) -> list[tuple[Row, int, Any]]:
    """Combine the (row, gain, weight) triples that share a weight into one triple per weight.

    Each row is later multiplied by its weight, so combining saves slow big-integer multiplications.
    """
    alike: dict[int, list[tuple[Row, int, int]]] = defaultdict(list)
    for row, gain, weight in parts:
        alike[weight].append((row, gain, 1))
    return [
        (same[0][0].merged(same), 0, weight) if same[1:] else (same[0][0], same[0][1], weight)
        for weight, same in alike.items()
    ]


def _merge_ended(ended: list[Row], times: int, leaving: list[tuple[int, Row]]) -> list[Row]:
    """Add the sessions that have just stopped to the profit distribution of finished sessions.

    `ended` is a list that holds that distribution, or is empty if no session has finished. Its
    weights are multiplied by `times`, and then the (betting level, distribution) pairs in `leaving`
    are added. The result has the same form as `ended`.
    """
    parts = [(row, 0, times) for row in ended] + [(row, 0, 1) for _, row in leaving]
    return [parts[0][0].merged(parts)] if parts else []


def _final_profits(
    plan: Plan, ended: list[Row], playing: Iterable[Row], out_of: int | None, floor: Floor | None
) -> tuple[Profits, Any]:
    """Return (distribution of final profit, chance of ruin) for a session.

    `ended` holds the profit distribution for play that stopped at ruin or the goal. `playing` holds
    the distributions for play that lasted to the final coup.
    """
    weights = SparseRow.merged([(row, 0, 1) for row in ended])
    ruined = weights if plan.goal is None else weights.split(plan.goal)[0]
    ruin = Profits.of(ruined, out_of, plan.unit).chance()
    weights = SparseRow.merged([(weights, 0, 1), *((row, 0, 1) for row in playing)])
    results = Profits.of(weights, out_of, plan.unit)
    if floor and (lacking := (out_of or 1) - results.weights.sum()) > 0:
        weights[floor.profit - 1] = lacking
        results = replace(Profits.of(weights, out_of, plan.unit), is_pooled=True)
    return results, ruin


def _exact_costs(plan: Plan, played: int) -> tuple[float, float]:
    """Estimate the cost of one exact probability, whose digits grow with the coups `played`.

    Return (seconds to update the probability for one coup, bytes to store it).
    """
    bits = played * plan.coup.deals.bit_length()
    return len(plan.coup.ways) * (60 + bits / 10) * 1e-9, 60 + bits / 7.5


def _require_quick(plan: Plan, coups: int, floor: Floor | None, seconds: float) -> None:
    """Raise `TooLarge` if exact chances for this session would take too much time or memory."""
    rows = {0: DenseRow.start(True)}
    for played in range(coups):
        rows = _apply_stops(plan, floor.drop_hopeless(played, rows) if floor else rows)[0]
        states = sum(int(np.count_nonzero(row.cells)) for row in rows.values())
        each_state, size = _exact_costs(plan, played)
        seconds -= states * each_state + sum(map(len, rows.values())) * len(plan.coup.ways) * 30e-9
        if seconds < 0 or states * size > MAX_BYTES:
            raise TooLarge
        rows = _play(plan, rows, lambda move: True)[0]


def walk_exactly(
    plan: Plan, coups: int, kind: type[Row], floor: Floor | None, seconds: float, progress: Progress
) -> Solution:
    """Return the exact chance of each final profit, by stepping through every coup."""
    if kind is DenseRow:
        _require_quick(plan, coups, floor, seconds)
    rows: dict[int, Row] = {0: kind.start(1)}
    ended: list[Row] = []
    each_state, size = _exact_costs(plan, coups)
    estimate = CostEstimate(seconds, each_state + len(plan.coup.ways) * 4e-7, MAX_BYTES / size)
    moments = MomentsByRung(plan)
    for coup in range(coups + 1):
        rows, leaving = _apply_stops(plan, floor.drop_hopeless(coup, rows) if floor else rows)
        moments.leave(leaving)
        ended = _merge_ended(ended, plan.coup.deals, leaving)
        if coup == coups:
            break
        if kind is SparseRow:
            estimate.add(1 + sum(map(len, rows.values())), 0, coups - coup - 1)
        moments.play()
        rows = _play(plan, rows, lambda move: move.weight)[0]
        progress(coup * coup, coups * coups)
    return moments.solution(*_final_profits(plan, ended, rows.values(), moments.out_of, floor))


def walk_in_floats(
    plan: Plan, kind: type[Row], floor: Floor | None, seconds: float, progress: Progress
) -> Solution:
    """Return the chance of each final profit in floats, with a bound on the sum of the errors."""
    rows, ended = {0: kind.start(1.0)}, list[Row]()
    # With a floor, losing runs that are too rare for floats still weigh on the mean.
    moments = MomentsByRung(plan, is_rounded=True) if floor else None
    steps, last_coup = len(plan.coup.ways) + 1, plan.options.coups or inf
    estimate = CostEstimate(seconds, steps * kind.NANOSECONDS * 1e-9, kind.MAX_CELLS)
    visits, still_playing = defaultdict[int, float](float), list[float]()
    roundings = dropped = 0.0
    for coup in count():
        rows, leaving = _apply_stops(plan, floor.drop_hopeless(coup, rows) if floor else rows)
        if moments:
            moments.leave(leaving)
        if leaving:
            ended = _merge_ended(ended, 1, leaving)
            roundings += len(leaving)
        if coup == last_coup:
            break
        if moments:
            moments.play()
        playing = 0.0
        for rung, row in rows.items():
            chance = float(row.total())
            playing += chance
            visits[rung] += chance
        if playing < ENDED:
            rows, dropped = {}, dropped + playing
            break
        cells = sum(map(len, rows.values()))
        if coup % 8 == 7:
            rows = {rung: kept for rung, row in rows.items() if len(kept := row.trimmed())}
            dropped += (cells - sum(map(len, rows.values()))) * NEGLIGIBLE
        still_playing.append(playing)
        coups_left = min(_coups_until_over(still_playing), last_coup - coup - 1)
        cells += sum(map(len, ended)) // 2
        estimate.add(cells, (len(rows) * steps + 4) * 5e-6, coups_left)
        progress(coup, coup + int(coups_left) + 1)
        rows, addends = _play(plan, rows, lambda move: move.chance)
        roundings += (addends + 1) * playing

    results, ruin = _final_profits(plan, ended, rows.values(), None, floor)
    # Nothing is subtracted, so a cell that adds k products of rounded chances is out by at most (k
    # + 1) u of itself, to first order in the roundoff u. One coup thus adds at most (k + 1) u times
    # the chance of still playing to the sum of the errors, and merging m rows with the ended
    # sessions adds at most m u. A coup only moves chance about, so it never enlarges earlier
    # errors. Dropped cells add their own chance. The last, pairwise sums add under 200 u, and a
    # hundredth more covers the higher orders.
    error = 1.01 * (dropped + ROUNDOFF * (roundings + len(rows) + 200))
    if moments:
        for _ in range(coup + 1, int(last_coup)):
            moments.play()
        # The chance below the floor is what the others lack, so it holds their errors once more.
        return moments.solution(results, ruin, 2 * error)
    played = [(plan.coup_at(rung), times) for rung, times in visits.items()]
    return Solution(results, played, results.variance(), ruin, error)


def _coups_until_over(still_playing: list[float]) -> float:
    """Estimate how many more coups must pass before a session is almost certain to have ended.

    `still_playing[n]` is the chance that the session is still in progress after n coups.
    """
    played = len(still_playing)
    early, middle, now = (still_playing[(played - 1) // part] for part in (4, 2, 1))
    before, lately = log(early / middle), log(middle / now)
    if lately < 1e-3:
        return 1e12
    # At a steady rate, the fall doubles with the coups. With a heavy tail it hardly grows.
    growth = min(max(lately / max(before, 1e-9), 1.01), 2)
    doublings = log(1 + log(now / ENDED) * (growth - 1) / growth / lately, growth)
    return played * (2 ** min(doublings, 30) - 1)
