"""This module picks an algorithm to analyse a session, and finds when a gambler should leave."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from functools import cache, partial
from math import ceil, floor

from ..errors import BaccaratError
from ..progress import Progress, silent
from ..quantities import Figure
from .endless import martingale_to_ruin, solve_until_stopped
from .flat import CoupCounts, multiply_by_fft, multiply_exactly, multiply_smoothed
from .options import SessionOptions
from .plan import Plan, TooLarge
from .results import DenseRow, Solution, SparseRow
from .walk import Floor, best_gains, walk_exactly, walk_in_floats

SECONDS = 20
"""No method is started if it is estimated to take longer than this."""
EXACT_COUPS = 100
# These two are for a system whose wagers multiply with nothing to limit them.
UNLIMITED_EXACT_COUPS = 300
MAX_UNLIMITED_COUPS = 1000
FLOORS = (5000, 2000, 1000, 500, 200, 100)
"""Losses beyond one of these multiples of the opening wager may be counted as a single result."""
STOPS_PER_WAGER = 20
"""The search for the best bankroll and goal tries up to this many amounts within one wager."""
TRIAL_SECONDS = 0.28

Method = Callable[[Progress], Solution]


def solve(plan: Plan, progress: Progress) -> Solution:
    """Return the chance of each final profit, by the most precise algorithm that is fast enough."""
    fix = "give fewer `coups`, rounder stakes, or a lower `goal`, `table_max` or `bankroll`"
    return _first_affordable(_methods(plan, True, SECONDS), progress, "this session", fix)


def solve_fixed(coups: CoupCounts, progress: Progress) -> Solution:
    """Return the chance of each final profit when every coup's stakes are known beforehand."""
    methods: list[Method] = [*_fixed_methods(coups), partial(multiply_smoothed, coups)]
    fix = "give rounder stakes, or fewer bets with large prizes"
    return _first_affordable(methods, progress, "this ledger", fix)


def _fixed_methods(coups: CoupCounts) -> Iterator[Method]:
    if sum(times for _, times in coups) <= EXACT_COUPS:
        yield partial(multiply_exactly, coups)
    yield partial(multiply_by_fft, coups)


def _first_affordable(
    methods: Iterable[Method], progress: Progress, what: str, fix: str
) -> Solution:
    with suppress(TooLarge):
        for method in methods:
            with suppress(TooLarge):
                return method(progress)
    raise BaccaratError(f"{what} has too many possible results to work out; {fix}")


def _methods(plan: Plan, exact: bool, seconds: float) -> Iterator[Method]:
    """Yield functions that can compute this session's distribution, the most precise first."""
    options, coups = plan.options, plan.options.coups if plan.can_start else 0
    # With no limits, runs too rare for floats to follow still weigh on the mean.
    is_unlimited = not (options.bankroll or plan.largest_multiple) and plan.multiple(50) > 10**6
    exact_coups = UNLIMITED_EXACT_COUPS if is_unlimited else EXACT_COUPS
    if coups is None:
        yield partial(martingale_to_ruin, plan)
        yield partial(solve_until_stopped, plan, exact, seconds)
    elif plan.is_flat and not plan.has_stops:
        yield from _fixed_methods([(plan.coup_at(0), coups)])
    elif exact and coups <= exact_coups:
        yield partial(walk_exactly, plan, coups, DenseRow, None, seconds)
        if not (options.bankroll or plan.is_flat):
            # A deeper floor is worth little time where the tail is endless anyway.
            limits = dict.fromkeys(FLOORS, 1 if is_unlimited else 8) | {FLOORS[-1]: seconds}
            for lowest, limit in zip(_floors(plan, coups, limits), limits.values(), strict=True):
                yield partial(walk_exactly, plan, coups, DenseRow, lowest, limit)
        yield partial(walk_exactly, plan, coups, SparseRow, None, seconds)

    if not is_unlimited:
        yield partial(walk_in_floats, plan, DenseRow, None, seconds)
        yield partial(walk_in_floats, plan, SparseRow, None, seconds)
    elif coups and coups <= MAX_UNLIMITED_COUPS:
        deep, shallow = _floors(plan, coups, (1000, 100))
        yield partial(walk_in_floats, plan, DenseRow, deep, seconds / 4)
        yield partial(walk_in_floats, plan, DenseRow, shallow, seconds)


def _floors(plan: Plan, coups: int, losses: Iterable[int]) -> list[Floor]:
    """Return a `Floor` for each of `losses`, which are given as multiples of the opening wager.

    A `Floor` is a threshold below which all final profits are counted as one result. If the session
    has an `observed` profit, each threshold is capped at that profit.
    """
    best, observed = best_gains(plan, coups), floor((plan.options.observed or 0) / plan.unit)
    profits = [floor(-loss * plan.wager(0) / plan.unit) + 1 for loss in losses]
    return [Floor(min(profit, observed), best) for profit in profits]


def paid_back(options: SessionOptions, solution: Solution) -> tuple[Figure, Figure]:
    """Return a session's (expected loss rebate, expected rolling commission)."""
    rebate: Figure = options.rebate * solution.loss if options.rebate else Fraction(0)
    if not options.rolling:
        return rebate, Fraction(0)
    return rebate, options.rolling * solution.total(
        lambda coup: coup.mean_turnover(options.rolling_on)
    )


def best_stops(plan: Plan, progress: Progress) -> Plan:
    """Return `plan` with the bankroll and goal that maximise expected profit after rebates."""
    options, wager = plan.options, plan.wager(0)
    step = plan.unit * ceil(wager / plan.unit / STOPS_PER_WAGER)
    stride = ceil(wager / step)
    # A bankroll that was given limits the loss.
    deepest = None if options.bankroll is None else floor((options.bankroll - wager) / step)

    def stopping(stops: tuple[int, int]) -> Plan:
        return Plan(replace(options, bankroll=wager + stops[0] * step, goal=stops[1] * step))

    def trial(stops: tuple[int, int], seconds: float) -> Solution:
        fix = "give a smaller `bankroll` or `rebate`, or fewer `coups`"
        methods = _methods(stopping(stops), False, seconds)
        return _first_affordable(methods, silent, "the search for `best_quit`", fix)

    @cache
    def worth(stops: tuple[int, int]) -> float:
        progress(worth.cache_info().currsize, 0)
        solution = trial(stops, seconds)
        return float((solution.ev + sum(paid_back(options, solution))) / wager)

    def best_near(stops: tuple[int, int], moves: list[tuple[int, int]]) -> tuple[int, int]:
        best = stops
        for down, up in moves:
            loss, win = max(stops[0] + down, 0), max(stops[1] + up, 1)
            other = loss if deepest is None else min(loss, deepest), win
            if worth(other) > worth(best) + 1e-11:
                best = other
        return best

    def around(far: int) -> list[tuple[int, int]]:
        return [(down, up) for down in (-far, 0, far) for up in (-far, 0, far)]

    near = range(-stride, stride + 1)
    close = [*((each, 0) for each in near), *((0, each) for each in near), *around(1)]
    # One trial near the likely stops shows whether the search is affordable. A climb that runs
    # far past them must fail early too, so trials stay short until it has found the hill.
    likely, seconds = ceil(likely_stop(plan) / step), TRIAL_SECONDS
    trial((likely, likely), seconds / 2)
    # Climb the hill, in long steps at first. Near the top, try every stop within a wager, since
    # there are small local peaks if a win is not a whole number of wagers.
    stops, far = (0, stride), stride
    while True:
        found = best_near(stops, around(far))
        if found == stops:
            seconds = SECONDS
        if found == stops and far <= stride:
            found = best_near(stops, close + around(2 * stride))
            if found == stops:
                return stopping(stops)
        stops, far = found, max(far // 2, stride) if found == stops else far * 2


def likely_stop(plan: Plan) -> Fraction:
    """Estimate how much a gambler with a loss rebate should win or lose before he leaves."""
    options, coup = plan.options, plan.coup_at(0)
    if not options.rebate:
        raise BaccaratError("`best_quit` is for a loss rebate; give a `rebate`, such as 10%")
    if options.goal is not None:
        raise BaccaratError("`best_quit` finds the profit at which to leave; leave out `goal`")
    if not plan.can_start:
        raise BaccaratError("he cannot cover the first wager; give a larger `bankroll`")
    ev = coup.ev + options.rolling * coup.mean_turnover(options.rolling_on)
    if ev >= 0:
        raise BaccaratError(
            "each coup is worth playing even without the rebate, so he should never leave; "
            "leave out `best_quit`"
        )
    if options.bankroll is None and ev >= options.rebate * coup.ev:
        raise BaccaratError(
            "on these terms no loss is large enough to leave at; give a `bankroll` to limit it"
        )
    stop = options.rebate * coup.variance / -ev / 2 + coup.wager  # as for a diffusion
    stop *= 1 if plan.is_flat else 2
    return min(stop, options.bankroll or stop)
