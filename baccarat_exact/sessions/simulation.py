"""This module plays sessions from real shoes, to check the assumption of independent coups."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import cache
from itertools import chain
from math import sqrt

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
from ..quantities import Figure
from .plan import Move, Plan
from .summary import SimulatedSessions
from .terms import SessionTerms

MAX_COUPS = 10**8
SHOE_SIZES = range(26, 52_001)
CARDS_AT_ONCE = 200_000

Lines = tuple[int, ...]
"""These are the indexes of the lines that the bets meet in one coup."""


def require_playable(terms: SessionTerms, sessions: int, coups: Figure | int) -> None:
    """Refuse a simulation that cannot be dealt. Each session lasts about so many `coups`."""
    if not all(map(is_plain, terms.stakes)):
        raise BaccaratError("`simulate` deals no multiplier cards and takes no fees; leave it out")
    detail = max(map(detail_of_bet, terms.stakes))
    if terms.shoe.infinite or terms.shoe.size not in SHOE_SIZES:
        raise BaccaratError(
            f"`simulate` deals real shoes; give one of {SHOE_SIZES[0]} to {SHOE_SIZES[-1]:,} cards"
        )
    if any(unidentified(terms.shoe, detail)):
        raise BaccaratError(
            f"`simulate` needs the {detail.word} of every card; name the removed cards in full"
        )
    if sessions < 2:
        raise BaccaratError("`simulate` needs some sessions to compare; give 2 or more")
    most = int(MAX_COUPS / (coups + terms.shoe.size / 25))  # Each also shuffles a shoe of its own.
    if sessions > most:
        fix = f"give `simulate` at most {most:,}" if most > 1 else "give fewer `coups`"
        raise BaccaratError(f"{sessions:,} such sessions are too many to deal; {fix}")


def _shoes(terms: SessionTerms, seed: int) -> Iterator[Iterator[Lines]]:
    """Deal shoe after shoe, and yield each as its coups in order."""
    detail = max(map(detail_of_bet, terms.stakes))
    kinds, counts = KINDS[detail], pool(terms.shoe, detail)

    def lines_met(hands: list[list[int]]) -> Lines:
        cards = as_cards(hands, kinds)
        return tuple([line_paid(bet, cards) or 0 for bet in terms.stakes])

    random, at_once = np.random.default_rng(seed), CARDS_AT_ONCE // sum(counts)
    while True:
        dealt: list[list[list[list[int]]]] = [[] for _ in range(at_once)]
        for coups in deal_shoes(counts, detail, terms.rules, Procedure(), at_once, random):
            for shoe, hands in zip(coups.shoes.tolist(), coups.hands.tolist(), strict=True):
                dealt[shoe].append(hands)
        yield from (map(lines_met, shoe) for shoe in dealt)


def _play(
    plan: Plan, coups: Iterator[Lines], settle: Callable[[int, Lines], tuple[Move, float, float]]
) -> dict[str, float]:
    """Play one session, and return its figures."""
    terms, profit, rung, played, wagered, rolling = plan.terms, 0, 0, 0, 0.0, 0.0
    while True:
        least = plan.rung(rung).least
        at_goal = plan.goal is not None and profit >= plan.goal
        ruined = not at_goal and least is not None and profit < least
        if at_goal or ruined or played == terms.coups:
            break
        move, wager, commission = settle(rung, next(coups))
        profit, rung, played = profit + move.gain, move.rung, played + 1
        wagered, rolling = wagered + wager, rolling + commission
    result = profit * plan.grain
    rebate = float(terms.rebate * -result) if result < 0 else 0.0
    figures = {"ev": float(result), "ahead": profit > 0, "level": profit == 0, "behind": profit < 0}
    figures |= {"ruin": ruined, "goal": at_goal}
    if terms.observed is not None:
        figures["at_least_observed"] = result >= terms.observed
    figures |= {"coups": played, "wagered": wagered, "rebate": rebate, "rolling": rolling}
    return figures | {"net": float(result) + rebate + rolling}


def simulate_sessions(
    plan: Plan, sessions: int, seed: int, progress: Progress
) -> SimulatedSessions:
    """Play the sessions, each from the top of a fresh shoe, and return their mean figures."""
    terms, shoes = plan.terms, _shoes(plan.terms, seed)

    @cache
    def settle(rung: int, lines: Lines) -> tuple[Move, float, float]:
        coup = plan.coup_at(rung)
        outcome = tuple(gains(bet)[line] for bet, line in zip(terms.stakes, lines, strict=True))
        move = plan.rung(rung).moves[list(coup.ways).index(coup.net(outcome))]
        rolling = terms.rolling * coup.turnover(outcome, terms.rolling_on)
        return move, float(coup.wager), float(rolling)

    means, squares = defaultdict[str, float](float), defaultdict[str, float](float)
    for done in range(1, sessions + 1):
        for name, value in _play(plan, chain.from_iterable(shoes), settle).items():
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
