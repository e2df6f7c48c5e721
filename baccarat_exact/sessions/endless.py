"""This module finds the chance of each final profit when play goes on until ruin or a goal."""

from collections import defaultdict, deque
from fractions import Fraction
from math import ceil, exp, expm1, fsum, log1p
from typing import Any

import numpy as np
from numpy.lib.stride_tricks import as_strided

from ..engine.ways import Array
from ..progress import Progress
from ..quantities import over_one_denominator
from .plan import Plan, TooLarge
from .results import MAX_LOOSE_ERROR, ROUNDOFF, Profits, Solution

MAX_MOVES = 500_000
MAX_CELLS = 20_000_000
MAX_EXACT_STEPS = 5 * 10**7
"""Exact fractions are used only if solving the equations takes about this many steps or fewer."""
MARTINGALE_RESULTS = 2**20


def solve_until_stopped(
    plan: Plan, may_be_exact: bool, seconds: float, progress: Progress
) -> Solution:
    """Return the chance of each final profit for a gambler who plays until ruin or his goal."""
    ceiling = plan.goal or _ceiling(plan)
    states = _states(plan, ceiling, min(MAX_MOVES, seconds * 200_000))
    moves, endings = list[Any](), []
    for (profit, rung), place in states.items():
        for move in plan.rung(rung).moves:
            if (to := states.get((profit + move.gain, move.rung))) is None:
                endings.append((place, profit + move.gain, move.weight))
            else:
                moves.append((place, to, move.weight))
    size, start = len(states), states[0, 0]
    below = max([0, *(to - source for source, to, _ in moves)])
    above = max([0, *(source - to for source, to, _ in moves)])
    if size * (below + above) > MAX_CELLS or size * (2e-5 + below * above * 4e-9) > seconds:
        raise TooLarge
    is_small = size**3 * (below + 1) * (above + 1) <= MAX_EXACT_STEPS
    exact = may_be_exact and is_small and plan.goal is not None
    deals = Fraction(plan.coup.deals) if exact else plan.coup.deals
    moves = [(source, to, weight / deals) for source, to, weight in moves]
    visits = _solve(moves, size, below, above, start, object if exact else float, progress)
    flows, by_rung = defaultdict(list), defaultdict(list)
    for place, profit, weight in endings:
        flows[profit].append(visits[place] * (weight / deals))
    for (_, rung), place in states.items():
        by_rung[rung].append(visits[place])
    add: Any = sum if exact else fsum
    chances = {profit: add(each) for profit, each in flows.items()}
    ruin = add(chance for profit, chance in chances.items() if profit < ceiling)
    played = [(plan.coup_at(rung), add(each)) for rung, each in by_rung.items()]
    if exact:
        whole, out_of = over_one_denominator(list(chances.values()))
        results = Profits.of(dict(zip(chances, whole, strict=True)), out_of, plan.unit)
        return Solution(results, played, results.variance(), ruin)

    # With Q the matrix of moves, the residual of the visits v is r = start + v Q - v, and the true
    # visits are v + r (1 - Q)^-1. So the chances of the endings are out by r times a matrix of
    # chances whose rows add up to 1, and their errors add up to at most the sum of |r|. Each flow v
    # q is out by at most 2 `ROUNDOFF` of itself, and `fsum` adds flows with a single rounding.
    balances = [[-each] for each in visits]
    balances[start].append(1.0)
    for source, to, chance in moves:
        balances[to].append(visits[source] * chance)
    residual = fsum(abs(fsum(each)) for each in balances)
    error = 1.01 * (residual + ROUNDOFF * (2 * fsum(map(abs, visits)) + 200))
    if plan.goal is None:  # The ceiling only stood in for a goal, so reaching it counts as error.
        error += fsum(chances.pop(profit) for profit in list(chances) if profit >= ceiling)
    if not error <= MAX_LOOSE_ERROR:
        raise TooLarge
    results = Profits.of(chances, None, plan.unit)
    return Solution(results, played, results.variance(), ruin, error)


def _ceiling(plan: Plan) -> int:
    """Return a profit so high that the gambler's chance of reaching it is below exp(-30).

    This profit serves as the goal of a session that has no goal.
    """
    if plan.largest_multiple is None:
        raise TooLarge
    moves = plan.rung(0).moves
    rate = 30 / max(moves[-1].gain, 1)  # This is lowered until Lundberg's inequality applies.
    while rate > 1e-12 and sum(move.chance * expm1(rate * move.gain) for move in moves) > 0:
        rate *= 0.95
    return ceil(30 / rate * plan.largest_multiple / plan.multiple(0))


def _states(plan: Plan, ceiling: int, max_moves: float) -> dict[tuple[int, int], int]:
    """Number the states from which the gambler plays another coup.

    A state is a pair (profit, level of the betting system), with a profit below `ceiling`. The
    result maps each reachable state to its index. Raise `TooLarge` if there would be more than
    `max_moves` transitions.
    """
    seen, waiting, offsets = set(), deque([(0, 0)]), dict[int, int]()
    max_states = max_moves / len(plan.coup.ways)
    while waiting:
        profit, rung = state = waiting.popleft()
        least, moves = plan.rung(rung)
        if state not in seen and least is not None and least <= profit < ceiling:
            seen.add(state)
            offsets.setdefault(rung, profit)
            waiting.extend([(profit + move.gain, move.rung) for move in moves])
            if len(seen) > max_states or rung > 1000:
                raise TooLarge
    # Less what it cost to climb to the rung, a profit changes little from one coup to the next,
    # so this order keeps the matrix of moves banded.
    in_order = sorted(seen, key=lambda state: (state[0] - offsets[state[1]], state[1]))
    return {state: place for place, state in enumerate(in_order)}


def _solve(
    moves: list[Any], size: int, below: int, above: int, start: int, dtype: type, progress: Progress
) -> list[Any]:
    """Return the expected number of visits to each of the `size` states of a Markov chain.

    The chain begins in state `start`, and `moves` lists its transitions as (from, to, chance). A
    transition raises the state's index by at most `below`, or lowers the index by at most `above`.
    """
    width = below + above + 1
    # In this square view, only the cells of the band have memory of their own.
    band: Array = np.zeros(size * (width + 1), dtype)
    matrix = as_strided(band, (size, size), (width * band.itemsize, band.itemsize))
    band[:: width + 1] = Fraction(1)
    for source, to, chance in moves:
        matrix[to, source] -= chance
    visits: Array = np.zeros(size, dtype)
    visits[start] = 1
    # Solve v = start + v Q, where Q holds the moves. Every session ends, so no pivoting is needed.
    for at in range(size):
        down, right = slice(at + 1, at + 1 + below), slice(at + 1, at + 1 + above)
        factors = matrix[down, at] / matrix[at, at]
        matrix[down, right] -= factors[:, None] * matrix[at, right]
        visits[down] -= factors * visits[at]
        progress(at, size)
    for at in reversed(range(size)):
        right = slice(at + 1, at + 1 + above)
        visits[at] = (visits[at] - np.dot(matrix[at, right], visits[right])) / matrix[at, at]
    return list(visits.tolist())


def martingale_to_ruin(plan: Plan, progress: Progress) -> Solution:
    """Return the chance of each final profit when an even-money martingale is played until ruin."""
    coup, options = plan.coup, plan.options
    is_even_money = not coup.fee and coup.ways.keys() - {0} == {-coup.wager, coup.wager}
    if options.system != "martingale" or options.goal or options.table_max or not is_even_money:
        raise TooLarge
    decided = 1 - coup.ways.get(Fraction(0), 0) / coup.deals
    lose = coup.ways[-coup.wager] / coup.deals / decided
    # Money is counted in opening wagers. Each run of losses either ends in a win, which gains him
    # 1, or ruins him. While he holds from 2 ** k - 1 to 2 ** (k + 1) - 2, ruin takes k losses in a
    # row, so every run in that stretch is equally risky and the sums are geometric series.
    start = held = int((options.bankroll or 0) / coup.wager)
    chances = np.zeros(MARTINGALE_RESULTS)  # These go by what he has left when he is ruined.
    visits, alive, square = np.zeros(400), 1.0, 0.0
    for losses in range((start + 1).bit_length() - 1, len(visits)):
        runs, left, risk = 2 ** (losses + 1) - 1 - held, held - (2**losses - 1), lose**losses
        decay = log1p(-risk)
        visits[:losses] += alive * -expm1(runs * decay) / risk * lose ** np.arange(losses) / decided
        if alive > 1e-16:
            listed = chances[left : left + runs]
            listed += alive * risk * np.exp(decay * np.arange(len(listed)))
        # The runs before ruin are geometric. Those past this stretch are taken off again.
        mean, variance = left - start + (1 - risk) / risk, (1 - risk) / risk**2
        survive = exp(runs * decay)
        square += alive * (variance + mean**2 - survive * (variance + (mean + runs) ** 2))
        alive, held = alive * survive, held + runs
        if alive * held**2 < 1e-16:
            break
    unlisted = max(1 - float(chances.sum()), 0)
    if unlisted > MAX_LOOSE_ERROR or alive * held**2 >= 1e-16:
        raise TooLarge
    chances[-1] += unlisted  # The largest profits are too many to list. Their chance is the error.
    places = np.flatnonzero(chances)
    results = Profits(places, chances[places], None, coup.wager, -start * coup.wager)
    played = [(plan.coup_at(rung), float(visits[rung])) for rung in range(losses)]
    solution = Solution(results, played, 0.0, 1.0, unlisted + 1e-12)
    return solution._replace(variance=square * coup.wager**2 - solution.ev**2)
