"""Playing until a stop: the expected visits to each state solve one banded linear system."""

from collections import defaultdict
from fractions import Fraction
from math import ceil, fsum
from typing import Any

import numpy as np
from numpy.lib.stride_tricks import as_strided

from ..engine.kernel import Array
from ..progress import Progress
from ..quantities import over_one_denominator
from .plan import Plan, TooLarge
from .results import MAX_ERROR, ROUNDOFF, Answer, results_of

MAX_STATES = 150_000
MAX_CELLS = 20_000_000
MAX_STEPS = 4 * 10**9
MAX_EXACT_STEPS = 5 * 10**7
"""Of states cubed times the band, as the fractions grow with the states."""


def _states(plan: Plan, ceiling: int) -> list[tuple[int, int]]:
    """Each profit and rung at which he can come to play. Their order makes the band."""
    seen, waiting = set(), [(0, 0)]
    while waiting:
        profit, rung = state = waiting.pop()
        least, moves = plan.rung(rung)
        if state not in seen and least is not None and least <= profit < ceiling:
            seen.add(state)
            waiting += [(profit + move.gain, move.rung) for move in moves]
            if len(seen) > MAX_STATES or rung > 1000:
                raise TooLarge
    return sorted(seen)


def _solve(
    moves: list[tuple[int, int, Any]], size: int, start: int, dtype: type, progress: Progress
) -> Array:
    """The visits v, with v = start + v Q. No pivot can vanish, as every session ends."""
    below = max([0, *(to - source for source, to, _ in moves)])
    above = max([0, *(source - to for source, to, _ in moves)])
    width = below + above + 1
    if size * width > MAX_CELLS or size * below * above > MAX_STEPS:
        raise TooLarge
    if dtype is object and size**3 * (below + 1) * (above + 1) > MAX_EXACT_STEPS:
        raise TooLarge
    # A square view in which only the cells of the band have memory of their own.
    band: Array = np.zeros(size * (width + 1), dtype)
    matrix = as_strided(band, (size, size), (width * band.itemsize, band.itemsize))
    band[:: width + 1] = Fraction(1)
    for source, to, chance in moves:
        matrix[to, source] -= chance
    visits: Array = np.zeros(size, dtype)
    visits[start] = 1
    for at in range(size):
        down, right = slice(at + 1, at + 1 + below), slice(at + 1, at + 1 + above)
        factors = matrix[down, at] / matrix[at, at]
        matrix[down, right] -= factors[:, None] * matrix[at, right]
        visits[down] -= factors * visits[at]
        progress(at, size)
    for at in reversed(range(size)):
        right = slice(at + 1, at + 1 + above)
        visits[at] = (visits[at] - np.dot(matrix[at, right], visits[right])) / matrix[at, at]
    return visits


def until_stopped(plan: Plan, exact: bool, progress: Progress) -> Answer:
    """Without a goal, a ceiling is raised until the chance of reaching it is part of the error."""
    if plan.target is not None:
        return _below(plan, plan.target, exact, progress)
    if exact:
        raise TooLarge
    ceiling = ceil(16 * plan.coup_at(0).variance / -plan.coup_at(0).ev)
    ceiling = ceil(ceiling / plan.grain) + 1
    while (found := _below(plan, ceiling, exact, progress)).error > MAX_ERROR:
        ceiling *= 2
    return found


def _below(plan: Plan, ceiling: int, exact: bool, progress: Progress) -> Answer:
    """In floats the bound is proved after the event, whatever the elimination did.

    If r = start + v Q - v is the residual of the visits found, the true ones are v + r (1 - Q)^-1.
    So the chances of the endings are out by r times a matrix of chances whose rows add up to 1,
    and their errors add up to at most those of |r|. Each flow v q is out by at most 2 u of itself,
    with u the roundoff, and `fsum` adds flows with a single rounding.
    """
    states, deals = _states(plan, ceiling), plan.coup.deals
    places = {state: place for place, state in enumerate(states)}
    moves, endings = [], []
    for place, (profit, rung) in enumerate(states):
        for move in plan.rung(rung).moves:
            chance = Fraction(move.weight, deals) if exact else move.chance
            if (to := places.get((profit + move.gain, move.rung))) is None:
                endings.append((place, profit + move.gain, chance))
            else:
                moves.append((place, to, chance))
    start = places[0, 0]
    visits = _solve(moves, len(states), start, object if exact else float, progress).tolist()

    add: Any = sum if exact else fsum
    flows, by_rung = defaultdict(list), defaultdict(list)
    for place, profit, chance in endings:
        flows[profit].append(visits[place] * chance)
    for (_, rung), each in zip(states, visits, strict=True):
        by_rung[rung].append(each)
    chances = {profit: add(each) for profit, each in flows.items()}
    ruin = add(chance for profit, chance in chances.items() if profit < ceiling)
    coups, wagered = add(visits), add(plan.wager(at) * add(each) for at, each in by_rung.items())
    if exact:
        whole, out_of = over_one_denominator(list(chances.values()))
        results = results_of(dict(zip(chances, whole, strict=True)), out_of, plan.grain)
        return Answer(results, results.expected(), results.variance(), ruin, coups, wagered)

    balances = [[-each] for each in visits]
    balances[start].append(1.0)
    for source, to, chance in moves:
        balances[to].append(visits[source] * chance)
    residual = fsum(abs(fsum(each)) for each in balances)
    error = 1.01 * (residual + ROUNDOFF * (2 * fsum(map(abs, visits)) + 200))
    if not error <= MAX_ERROR * 0.9:
        raise TooLarge
    if plan.target is None:
        error += fsum(chances.pop(profit) for profit in list(chances) if profit >= ceiling)
    results = results_of(chances, None, plan.grain)
    return Answer(results, results.expected(), results.variance(), ruin, coups, wagered, error)
