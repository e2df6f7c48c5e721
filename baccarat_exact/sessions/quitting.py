"""The loss and the profit at which to leave, to make the most of a rebate."""

from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction
from functools import cache
from math import ceil, floor

from ..errors import BaccaratError
from ..progress import Progress, silent
from ..quantities import Figure
from .methods import work_out_quickly
from .plan import Plan
from .results import Answer

MAX_TRIALS = 3000
FINEST = 20
"""The most points that are tried within one wager, which takes in every profit on Banker."""


def best_stops(plan: Plan, worth: Callable[[Answer], Figure], progress: Progress) -> Plan:
    """The plan with the bankroll and goal that are worth most, found by climbing.

    Long strides find the hill. At its top every point within a wager is tried for each stop, as
    the worth ripples where a win is no whole number of wagers. A bankroll limits the loss.
    """
    wager = plan.wager(0)
    step = plan.grain * ceil(wager / plan.grain / FINEST)
    stride = ceil(wager / step)
    deepest = None if plan.bankroll is None else floor((plan.bankroll - wager) / step)

    def stopping(stops: tuple[int, int]) -> Plan:
        return replace(plan, bankroll=wager + stops[0] * step, goal=stops[1] * step)

    @cache
    def tried(stops: tuple[int, int]) -> float:
        if (trials := tried.cache_info().currsize) > MAX_TRIALS:
            raise BaccaratError("`best_quit` finds no best points to leave; give a `bankroll`")
        progress(trials, 0)
        return float(worth(work_out_quickly(stopping(stops), silent)) / wager)

    def best_near(stops: tuple[int, int], moves: list[tuple[int, int]]) -> tuple[int, int]:
        best = stops
        for down, up in moves:
            loss, win = max(stops[0] + down, 0), max(stops[1] + up, 1)
            other = loss if deepest is None else min(loss, deepest), win
            if tried(other) > tried(best) + 1e-11:
                best = other
        return best

    def around(far: int) -> list[tuple[int, int]]:
        return [(down, up) for down in (-far, 0, far) for up in (-far, 0, far)]

    near = range(-stride, stride + 1)
    close = [*((each, 0) for each in near), *((0, each) for each in near), *around(1)]
    stops, far = (0, stride), stride
    while True:
        found = best_near(stops, around(far))
        if found == stops and far <= stride:
            found = best_near(stops, close + around(2 * stride))
            if found == stops:
                return stopping(stops)
        stops, far = found, max(far // 2, stride) if found == stops else far * 2


def require_best(plan: Plan, rebate: Fraction, rolling: Fraction) -> None:
    """Refuse a search that has nothing to find."""
    if not rebate:
        raise BaccaratError("`best_quit` is for a loss rebate; give a `rebate`, such as 10%")
    if plan.goal is not None:
        raise BaccaratError("`best_quit` finds the profit at which to leave; leave out `goal`")
    if plan.bankroll is not None and plan.bankroll < plan.wager(0):
        raise BaccaratError("he cannot cover the first wager; give a larger `bankroll`")
    coup = plan.coup_at(0)
    if coup.ev + rolling * coup.lost >= 0:
        raise BaccaratError(
            "each coup is worth playing even without the rebate, so he should never leave; "
            "leave out `best_quit`"
        )
    if plan.bankroll is None and coup.ev * (1 - rebate) + rolling * coup.lost >= 0:
        raise BaccaratError(
            "on these terms no loss is large enough to leave at; give a `bankroll` to limit it"
        )
