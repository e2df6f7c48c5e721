"""Sessions played from real shoes, as a check on the assumption that coups are independent."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import chain
from math import sqrt
from typing import NamedTuple

import numpy as np

from ..bets.bet import gains, is_plain
from ..bets.needs import detail_of_bet
from ..bets.settling import line_paid
from ..engine.dealing import as_cards, deal_shoes
from ..errors import BaccaratError
from ..game.cards import KINDS
from ..game.procedure import Procedure
from ..game.shoe import pool, unidentified
from ..output.result import SIMULATION
from ..progress import Progress
from ..quantities import Figure
from .figures import SimulatedSessions
from .plan import Move, Plan
from .terms import SessionTerms

MAX_COUPS = 10**8
SHOE_SIZES = range(26, 52_001)
CARDS_AT_ONCE = 200_000


class Settled(NamedTuple):
    """One coup, for the stakes of the first multiple."""

    outcome: int
    """Its place among the coup's `outcomes`."""
    lost: float


def require_playable(terms: SessionTerms, sessions: int) -> None:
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


def _shoes(terms: SessionTerms, plan: Plan, seed: int) -> Iterator[Iterator[Settled]]:
    """Shoe after shoe, each with its coups in order."""
    detail = max(map(detail_of_bet, terms.stakes))
    kinds, counts = KINDS[detail], pool(terms.shoe, detail)
    outcomes = {each: place for place, each in enumerate(plan.coup.outcomes)}

    @cache
    def settle(lines: tuple[int, ...]) -> Settled:
        paid = zip(terms.stakes.items(), lines, strict=True)
        each = tuple(stake * gains(bet)[line] for (bet, stake), line in paid)
        return Settled(outcomes[each], float(sum(-one for one in each if one < 0)))

    def settled(hands: list[list[int]]) -> Settled:
        cards = as_cards(hands, kinds)
        return settle(tuple([line_paid(bet, cards) for bet in terms.stakes]))

    random, at_once = np.random.default_rng(seed), CARDS_AT_ONCE // sum(counts)
    while True:
        dealt: list[list[list[list[int]]]] = [[] for _ in range(at_once)]
        for coups in deal_shoes(counts, detail, terms.rules, Procedure(), at_once, random):
            for shoe, hands in zip(coups.shoes.tolist(), coups.hands.tolist(), strict=True):
                dealt[shoe].append(hands)
        yield from (map(settled, shoe) for shoe in dealt)


@lru_cache(maxsize=256)
def _moves(plan: Plan, rung: int) -> list[Move]:
    """For each of the coup's `outcomes`."""
    coup = plan.coup_at(rung)
    by_gain = dict(zip(coup.ways, plan.rung(rung).moves, strict=True))
    return [by_gain[coup.net(each)] for each in coup.outcomes]


def _play(terms: SessionTerms, plan: Plan, shoes: Iterator[Iterator[Settled]]) -> dict[str, float]:
    """One session, from the top of a fresh shoe."""
    coups = chain.from_iterable(shoes)
    profit = rung = played = 0
    visits, lost = Counter[int](), defaultdict[int, float](float)
    while True:
        least, moves = plan.rung(rung).least, _moves(plan, rung)
        at_goal = plan.target is not None and profit >= plan.target
        ruined = not at_goal and least is not None and profit < least
        if at_goal or ruined or played == plan.coups:
            break
        outcome, stakes_lost = next(coups)
        visits[rung] += 1
        lost[rung] += stakes_lost
        profit, rung, played = profit + moves[outcome].gain, moves[outcome].rung, played + 1
    result = profit * plan.grain
    wagers = {rung: float(plan.wager(rung)) for rung in visits}
    rebate = float(terms.rebate * -result) if result < 0 else 0.0
    rolling = float(terms.rolling / plan.coup.stake) * sum(wagers[at] * lost[at] for at in wagers)
    return {
        "ev": float(result),
        "ahead": profit > 0,
        "level": profit == 0,
        "behind": profit < 0,
        "ruin": ruined,
        "goal": at_goal,
        "at_least_observed": terms.observed is not None and result >= terms.observed,
        "coups": played,
        "wagered": sum(wagers[at] * visits[at] for at in wagers),
        "rebate": rebate,
        "rolling": rolling,
        "net": float(result) + rebate + rolling,
    }


def simulate_sessions(
    terms: SessionTerms, plan: Plan, coups: Figure, sessions: int, seed: int, progress: Progress
) -> SimulatedSessions:
    """`coups` is how many a session can be expected to last."""
    most = int(MAX_COUPS / (coups + terms.shoe.size / 25))  # Each also shuffles a shoe of its own.
    if sessions > most:
        raise BaccaratError(
            f"{sessions:,} such sessions are too many to deal; "
            + (f"give `simulate` at most {most:,}" if most > 1 else "give fewer `coups`")
        )
    shoes = _shoes(terms, plan, seed)
    means, squares = dict[str, float](), dict[str, float]()
    for done in range(1, sessions + 1):
        for name, value in _play(terms, plan, shoes).items():  # Welford's running variance
            change = value - means.get(name, 0.0)
            means[name] = means.get(name, 0.0) + change / done
            squares[name] = squares.get(name, 0.0) + change * (value - means[name])
        progress(done, sessions)
    errors = {name: sqrt(each / (sessions - 1) / sessions) for name, each in squares.items()}
    observed = means.pop("at_least_observed")
    del means["net"]
    if terms.observed is None:
        del errors["at_least_observed"]
    return SimulatedSessions(
        method=SIMULATION,
        variance=squares["ev"] / (sessions - 1),
        at_least_observed=None if terms.observed is None else observed,
        sessions=sessions,
        seed=seed,
        standard_errors=errors,
        **means,
    )
