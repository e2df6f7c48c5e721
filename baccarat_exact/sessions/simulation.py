"""This module simulates sessions from shuffled shoes, in which coups are not independent."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from itertools import chain, islice
from math import inf, sqrt
from statistics import fmean

import numpy as np

from ..bets.bet import gains, is_plain
from ..bets.questions import detail_of_bet, line_paid
from ..engine.dealing import as_cards, deal_shoes
from ..errors import BaccaratError
from ..game.cards import KINDS
from ..game.procedure import Procedure
from ..game.shoe import pool, unidentified
from ..output.result import SIMULATION
from ..progress import Progress
from .options import SessionOptions
from .plan import Move, Plan, TooLarge
from .summary import SimulatedSessions

MAX_COUPS = 10**8
SHOE_SIZES = range(26, 52_001)
CARDS_AT_ONCE = 200_000
TRIAL_COUPS, TRIAL_SESSIONS = 30_000, 1000

Lines = tuple[int, ...]
"""This gives, for each bet, the index of the line of its pay table that a coup hit."""


def require_playable(plan: Plan, sessions: int) -> None:
    """Raise `BaccaratError` if the bets or shoe cannot be simulated, or the run would be too long.

    `sessions` is the number of sessions to simulate, and must be at least 2.
    """
    options = plan.options
    if not all(map(is_plain, options.stakes)):
        raise BaccaratError("`simulate` deals no multiplier cards and takes no fees; leave it out")
    detail = max(map(detail_of_bet, options.stakes))
    if options.shoe.infinite or options.shoe.size not in SHOE_SIZES:
        raise BaccaratError(
            f"`simulate` shuffles a real shoe, which must hold {SHOE_SIZES[0]} to "
            f"{SHOE_SIZES[-1]:,} cards; change the shoe, as with `decks=8`"
        )
    if any(unidentified(options.shoe, detail)):
        raise BaccaratError(
            f"`simulate` needs the {detail.word} of every card; name the removed cards in full"
        )
    if sessions < 2:
        raise BaccaratError("`simulate` needs some sessions to compare; give 2 or more")
    shuffle, coups = options.shoe.size / 25, options.coups or inf  # A shuffle costs so many coups.
    if plan.has_stops and sessions * (coups + shuffle) > MAX_COUPS:
        coups = _mean_length(plan)
    most = int(MAX_COUPS / (coups + shuffle))
    if sessions > most:
        fix = f"give `simulate` at most {most:,}" if most > 1 else "give fewer `coups`"
        raise BaccaratError(f"{sessions:,} such sessions are too many to deal; {fix}")


def _mean_length(plan: Plan) -> float:
    """Estimate by simulation how many coups are played before ruin or the goal ends a session."""
    coups = islice(chain.from_iterable(_shoes(plan.options, seed=0)), TRIAL_COUPS)
    lengths: list[float] = []
    with suppress(StopIteration, TooLarge):
        while len(lengths) < TRIAL_SESSIONS:
            lengths.append(_play(plan, coups)["coups"])
    if lengths:
        return fmean(lengths)
    # An edge of 1% takes 100 coups to wear down each wager in the bankroll.
    return plan.options.coups or float(100 * (plan.options.bankroll or 0) / plan.wager(0))


def _shoes(options: SessionOptions, seed: int) -> Iterator[Iterator[Lines]]:
    """Yield an endless series of shuffled shoes, each as an iterator over its coups.

    A coup is a tuple that gives, for each bet, the index of the pay table line that the coup hit.
    """
    detail = max(map(detail_of_bet, options.stakes))
    kinds, counts = KINDS[detail], pool(options.shoe, detail)

    def lines_met(hands: list[list[int]]) -> Lines:
        cards = as_cards(hands, kinds)
        return tuple([line_paid(bet, cards) or 0 for bet in options.stakes])

    random, at_once = np.random.default_rng(seed), CARDS_AT_ONCE // sum(counts)
    while True:
        dealt: list[list[list[list[int]]]] = [[] for _ in range(at_once)]
        for coups in deal_shoes(counts, detail, options.rules, Procedure(), at_once, random):
            for shoe, hands in zip(coups.shoes.tolist(), coups.hands.tolist(), strict=True):
                dealt[shoe].append(hands)
        yield from (map(lines_met, shoe) for shoe in dealt)


@lru_cache(maxsize=2**16)
def _settle(plan: Plan, rung: int, lines: Lines) -> tuple[Move, float, float]:
    """Settle one coup at betting level `rung`, given the pay table line that each bet hit.

    Return (move, amount wagered, rolling commission earned). The `Move` holds the gambler's gain
    and his next betting level.
    """
    options, coup = plan.options, plan.coup_at(rung)
    outcome = tuple(gains(bet)[line] for bet, line in zip(options.stakes, lines, strict=True))
    move = plan.rung(rung).moves[list(coup.ways).index(coup.net(outcome))]
    rolling = options.rolling * coup.turnover(outcome, options.rolling_on)
    return move, float(coup.wager), float(rolling)


def _play(plan: Plan, coups: Iterator[Lines]) -> dict[str, float]:
    """Play one session on the dealt `coups`, and return a dict of its statistics.

    The keys include "ev" for the final profit and "wagered" for the total amount wagered.
    """
    options, profit, rung, played, wagered, rolling = plan.options, 0, 0, 0, 0.0, 0.0
    while True:
        least = plan.rung(rung).least_profit
        at_goal = plan.goal is not None and profit >= plan.goal
        ruined = not at_goal and least is not None and profit < least
        if at_goal or ruined or played == options.coups:
            break
        move, wager, commission = _settle(plan, rung, next(coups))
        profit, rung, played = profit + move.gain, move.rung, played + 1
        wagered, rolling = wagered + wager, rolling + commission
    result = profit * plan.unit
    rebate = float(options.rebate * -result) if result < 0 else 0.0
    figures = {"ev": float(result), "ahead": profit > 0, "level": profit == 0, "behind": profit < 0}
    figures |= {"ruin": ruined, "goal": at_goal}
    if options.observed is not None:
        figures["at_least_observed"] = result >= options.observed
    figures |= {"coups": played, "wagered": wagered, "rebate": rebate, "rolling": rolling}
    return figures | {"net": float(result) + rebate + rolling}


def simulate_sessions(
    plan: Plan, sessions: int, seed: int, progress: Progress
) -> SimulatedSessions:
    """Simulate sessions, each from a fresh shoe, and return averages such as the mean profit."""
    shoes = _shoes(plan.options, seed)
    means, squares = defaultdict[str, float](float), defaultdict[str, float](float)
    for done in range(1, sessions + 1):
        for name, value in _play(plan, chain.from_iterable(shoes)).items():
            change = value - means[name]  # This is Welford's running variance.
            means[name] += change / done
            squares[name] += change * (value - means[name])
        progress(done, sessions)
    del means["net"]
    return SimulatedSessions(
        method=SIMULATION,
        variance=squares["ev"] / (sessions - 1),
        sessions=sessions,
        seed=seed,
        standard_errors={x: sqrt(each / (sessions - 1) / sessions) for x, each in squares.items()},
        **means,
    )
