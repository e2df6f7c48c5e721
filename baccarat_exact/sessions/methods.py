"""Choosing how to work a session out: the first method that is not too large for it."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from fractions import Fraction
from functools import partial
from math import floor

from ..errors import BaccaratError
from ..progress import Progress
from .endless import until_stopped
from .flat import Coups, power_exactly
from .fourier import power_blurred, power_in_floats
from .plan import Plan, TooLarge
from .results import Answer
from .rows import Dense, Sparse
from .walk import Floor, best_gains, require_quick, walk_exactly, walk_in_floats, walk_unlimited

EXACT_COUPS = 100
MAX_UNLIMITED_COUPS = 300
"""For a system whose wagers multiply with nothing to limit them."""
MAX_UNLIMITED_IN_FLOATS = 1000
SECONDS = 20
"""Roughly the longest work. It is reckoned, not timed, so every machine gives the same answer."""
FLOORS = (5000, 2000, 1000, 500, 200, 100)
"""Losses, in first wagers, past which results may be pooled."""

Method = Callable[[Progress], Answer]


def work_out(plan: Plan, observed: Fraction | None, progress: Progress) -> Answer:
    """`observed` is a result that must not be pooled with others."""
    methods = [*_exact(plan, observed), *_bounded(plan, SECONDS)]
    if _is_unlimited(plan) and plan.coups and plan.coups <= MAX_UNLIMITED_IN_FLOATS:
        methods.append(partial(_unlimited, plan, plan.coups, observed))
    return _first(methods, progress, "session", _fixes(plan))


def work_out_ledger(coups: Coups, progress: Progress) -> Answer:
    methods: list[Method] = [partial(power_in_floats, coups), partial(power_blurred, coups)]
    if sum(times for _, times in coups) <= EXACT_COUPS:
        methods.insert(0, partial(power_exactly, coups))
    return _first(methods, progress, "ledger", "rounder stakes, or fewer bets with large prizes")


def work_out_quickly(plan: Plan, progress: Progress) -> Answer:
    """In floats, for a search that needs many."""
    return _first(list(_bounded(plan, SECONDS / 20)), progress, "session", _fixes(plan))


def _first(methods: list[Method], progress: Progress, what: str, fixes: str) -> Answer:
    for method in methods:
        with suppress(TooLarge):
            return method(progress)
    raise BaccaratError(f"this {what} can go too many ways to work out; give {fixes}")


def _is_unlimited(plan: Plan) -> bool:
    """Whether sessions too rare for floats to follow still weigh on the mean."""
    has_no_limit = plan.bankroll is None and plan.table_max is None
    return has_no_limit and bool(plan.system.growth) and plan.wager(50) > 10**6 * plan.wager(0)


def _exact(plan: Plan, observed: Fraction | None) -> Iterator[Method]:
    coups = _coups(plan)
    if coups is None:
        yield partial(until_stopped, plan, True)
    elif coups > (MAX_UNLIMITED_COUPS if _is_unlimited(plan) else EXACT_COUPS):
        return
    elif plan.is_flat and not plan.has_stops:
        yield partial(power_exactly, [(plan.coup_at(0), coups)])
    else:
        yield partial(_whole, plan, coups)
        if plan.bankroll is None and not plan.is_flat:
            yield partial(_above_a_floor, plan, coups, observed)
        yield partial(walk_exactly, plan, coups, Sparse, None)


def _coups(plan: Plan) -> int | None:
    """He plays none if he cannot cover the first wager."""
    return 0 if plan.bankroll is not None and plan.bankroll < plan.wager(0) else plan.coups


def _whole(plan: Plan, coups: int, progress: Progress) -> Answer:
    require_quick(plan, coups, None, SECONDS)
    return walk_exactly(plan, coups, Dense, None, progress)


def _above_a_floor(plan: Plan, coups: int, observed: Fraction | None, progress: Progress) -> Answer:
    best = best_gains(plan, coups)
    # A deeper floor is worth little time where the tail is endless anyway.
    spare = 1 if _is_unlimited(plan) else 8
    for wagers in FLOORS:
        pooling = Floor(_lowest(plan, wagers, observed), best)
        with suppress(TooLarge):
            require_quick(plan, coups, pooling, SECONDS if wagers == FLOORS[-1] else spare)
            return walk_exactly(plan, coups, Dense, pooling, progress)
    raise TooLarge


def _unlimited(plan: Plan, coups: int, observed: Fraction | None, progress: Progress) -> Answer:
    best = best_gains(plan, coups)
    for wagers, seconds in ((1000, SECONDS / 4), (100, SECONDS)):
        with suppress(TooLarge):
            pooling = Floor(_lowest(plan, wagers, observed), best)
            return walk_unlimited(plan, coups, pooling, seconds, progress)
    raise TooLarge


def _lowest(plan: Plan, wagers: int, observed: Fraction | None) -> int:
    """The least profit that is not pooled, in grains."""
    return min(floor(-wagers * plan.wager(0) / plan.grain) + 1, floor((observed or 0) / plan.grain))


def _bounded(plan: Plan, seconds: float) -> Iterator[Method]:
    if plan.coups is None:
        yield partial(until_stopped, plan, False)
    elif plan.is_flat and not plan.has_stops:
        yield partial(power_in_floats, [(plan.coup_at(0), plan.coups)])
    if not _is_unlimited(plan):
        yield partial(walk_in_floats, plan, Dense, seconds)
        yield partial(walk_in_floats, plan, Sparse, seconds)


def _fixes(plan: Plan) -> str:
    fixes = ["fewer `coups`"]
    if not plan.is_flat and plan.bankroll is None:
        fixes.append("a `bankroll`")
    elif plan.bankroll is not None:
        fixes.append("a smaller `bankroll`")
    if plan.bankroll is not None or plan.goal is not None:
        fixes.append("a `goal`" if plan.goal is None else "a nearer `goal`")
    if not plan.is_flat:
        fixes.append("a `table_max`" if plan.table_max is None else "a lower `table_max`")
    if plan.wager(0) > 100 * plan.grain:
        fixes.append("rounder stakes")
    return " or ".join(filter(None, [", ".join(fixes[:-1]), fixes[-1]]))
