"""This module chooses how to work a session out, and searches for the best points to leave."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from functools import cache, partial
from math import ceil, floor

from ..errors import BaccaratError
from ..progress import Progress, silent
from ..quantities import Figure
from .endless import martingale_to_ruin, until_stopped
from .flat import CoupCounts, power_blurred, power_exactly, power_in_floats
from .plan import Plan, TooLarge
from .results import Answer, Dense, Sparse
from .terms import SessionTerms
from .walk import Floor, best_gains, walk_exactly, walk_in_floats

SECONDS = 20
"""No method is started if it is estimated to take longer than this."""
EXACT_COUPS = 100
# These two are for a system whose wagers multiply with nothing to limit them.
UNLIMITED_EXACT_COUPS = 300
MAX_UNLIMITED_COUPS = 1000
FLOORS = (5000, 2000, 1000, 500, 200, 100)
"""If results are too many to list, all losses beyond so many first wagers are listed as one."""
STOPS_PER_WAGER = 20
"""The search tries this many stops within one wager, which covers every profit on Banker."""
TRIAL_SECONDS = 0.28

Method = Callable[[Progress], Answer]


def work_out(plan: Plan, progress: Progress) -> Answer:
    """Use the first method that is not too large for the session, trying the exact ones first."""
    fix = "session; give fewer `coups`, rounder stakes, or a low `bankroll`, `goal` or `table_max`"
    return _first(_methods(plan, True, SECONDS), progress, fix)


def work_out_fixed(coups: CoupCounts, progress: Progress) -> Answer:
    """Work out a session whose wagers are all fixed beforehand, as those of a ledger are."""
    methods = [power_in_floats, power_blurred]
    if sum(times for _, times in coups) <= EXACT_COUPS:
        methods.insert(0, power_exactly)
    fix = "ledger; give rounder stakes, or fewer bets with large prizes"
    return _first([partial(method, coups) for method in methods], progress, fix)


def _first(methods: Iterable[Method], progress: Progress, what_and_fix: str) -> Answer:
    with suppress(TooLarge):
        for method in methods:
            with suppress(TooLarge):
                return method(progress)
    raise BaccaratError(f"there are too many ways to work out this {what_and_fix}")


def _methods(plan: Plan, exact: bool, seconds: float) -> Iterator[Method]:
    """Yield the methods that suit the session, with the most precise first."""
    terms, coups = plan.terms, plan.terms.coups if plan.can_start else 0
    # With no limits, runs too rare for floats to follow still weigh on the mean.
    is_unlimited = not (terms.bankroll or plan.largest_multiple) and plan.multiple(50) > 10**6
    exact_coups = UNLIMITED_EXACT_COUPS if is_unlimited else EXACT_COUPS
    if coups is None:
        yield partial(martingale_to_ruin, plan)
        yield partial(until_stopped, plan, exact, seconds)
    elif plan.is_flat and not plan.has_stops:
        if coups <= EXACT_COUPS:
            yield partial(power_exactly, [(plan.coup_at(0), coups)])
        yield partial(power_in_floats, [(plan.coup_at(0), coups)])
    elif exact and coups <= exact_coups:
        yield partial(walk_exactly, plan, coups, Dense, None, seconds)
        if not (terms.bankroll or plan.is_flat):
            # A deeper floor is worth little time where the tail is endless anyway.
            limits = dict.fromkeys(FLOORS, 1 if is_unlimited else 8) | {FLOORS[-1]: seconds}
            for lowest, limit in zip(_floors(plan, coups, limits), limits.values(), strict=True):
                yield partial(walk_exactly, plan, coups, Dense, lowest, limit)
        yield partial(walk_exactly, plan, coups, Sparse, None, seconds)

    if not is_unlimited:
        yield partial(walk_in_floats, plan, Dense, None, seconds)
        yield partial(walk_in_floats, plan, Sparse, None, seconds)
    elif coups and coups <= MAX_UNLIMITED_COUPS:
        deep, shallow = _floors(plan, coups, (1000, 100))
        yield partial(walk_in_floats, plan, Dense, deep, seconds / 4)
        yield partial(walk_in_floats, plan, Dense, shallow, seconds)


def _floors(plan: Plan, coups: int, losses: Iterable[int]) -> list[Floor]:
    """Return a floor at each loss, in first wagers, but never above the observed result."""
    best, observed = best_gains(plan, coups), floor((plan.terms.observed or 0) / plan.grain)
    profits = [floor(-loss * plan.wager(0) / plan.grain) + 1 for loss in losses]
    return [Floor(min(profit, observed), best) for profit in profits]


def paid_back(terms: SessionTerms, answer: Answer) -> tuple[Figure, Figure]:
    """Return the expected rebate and the expected rolling commission."""
    rebate: Figure = terms.rebate * answer.loss if terms.rebate else Fraction(0)
    if not terms.rolling:
        return rebate, Fraction(0)
    return rebate, terms.rolling * answer.total(lambda coup: coup.mean_turnover(terms.rolling_on))


def best_stops(plan: Plan, progress: Progress) -> Plan:
    """Return the plan with the bankroll and goal that are worth most after what is paid back.

    The search climbs in long strides. Near the top it tries every stop within a wager, since the
    worth ripples where a win is not a whole number of wagers. A given bankroll limits the loss.
    """
    terms, wager = plan.terms, plan.wager(0)
    step = plan.grain * ceil(wager / plan.grain / STOPS_PER_WAGER)
    stride = ceil(wager / step)
    deepest = None if terms.bankroll is None else floor((terms.bankroll - wager) / step)

    def stopping(stops: tuple[int, int]) -> Plan:
        return Plan(replace(terms, bankroll=wager + stops[0] * step, goal=stops[1] * step))

    def trial(stops: tuple[int, int], seconds: float) -> Answer:
        fix = "search of `best_quit`; give a smaller `bankroll` or `rebate`, or fewer `coups`"
        return _first(_methods(stopping(stops), False, seconds), silent, fix)

    @cache
    def worth(stops: tuple[int, int]) -> float:
        progress(worth.cache_info().currsize, 0)
        answer = trial(stops, seconds)
        return float((answer.ev + sum(paid_back(terms, answer))) / wager)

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
    """Estimate how far off the best stops lie, and refuse a search that has nothing to find."""
    terms, coup = plan.terms, plan.coup_at(0)
    if not terms.rebate:
        raise BaccaratError("`best_quit` is for a loss rebate; give a `rebate`, such as 10%")
    if terms.goal is not None:
        raise BaccaratError("`best_quit` finds the profit at which to leave; leave out `goal`")
    if not plan.can_start:
        raise BaccaratError("he cannot cover the first wager; give a larger `bankroll`")
    ev = coup.ev + terms.rolling * coup.mean_turnover(terms.rolling_on)
    if ev >= 0:
        raise BaccaratError(
            "each coup is worth playing even without the rebate, so he should never leave; "
            "leave out `best_quit`"
        )
    if terms.bankroll is None and ev >= terms.rebate * coup.ev:
        raise BaccaratError(
            "on these terms no loss is large enough to leave at; give a `bankroll` to limit it"
        )
    stop = terms.rebate * coup.variance / -ev / 2 + coup.wager  # as for a diffusion
    stop *= 1 if plan.is_flat else 2
    return min(stop, terms.bankroll or stop)
