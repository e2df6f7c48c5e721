"""This module simulates a card counter or a perfect player on randomly shuffled shoes.

The shoes are dealt in chunks. Each chunk has its own random seed, so chunks can run in parallel.
"""

from collections.abc import Iterable
from concurrent.futures import Executor
from dataclasses import replace
from functools import partial
from math import ceil, sqrt

import numpy as np

from ..arguments import as_whole
from ..bets.bet import gains
from ..bets.questions import detail_of_bet, line_paid
from ..engine.dealing import Round, as_cards, deal_shoes
from ..engine.ways import Array
from ..errors import BaccaratError
from ..game.cards import KINDS
from ..game.shoe import pool
from ..output.result import SIMULATION
from ..progress import Progress, silent
from .earnings import Earnings, Sums, earnings
from .setting import Setting
from .tags import CountingSystem
from .workers import run_in_order

SHOES_IN_CHUNK = 1536
MAX_SHOES = 10**10

COUPS, BETS, GAINS, SQUARED_GAINS, SHOES = TOTALS = range(5)
"""These are the indexes of the totals kept for each simulated shoe. SHOES is always 1."""


def as_shoe_count(name: str, shoes: int | None) -> int | None:
    shoes = as_whole(name, shoes, None)
    if shoes is not None and not 2 <= shoes <= MAX_SHOES:
        raise BaccaratError(f"`{name}` is {shoes:,}; give from 2 to {MAX_SHOES:,} shoes")
    return shoes


def simulate_shoes(
    setting: Setting,
    system: CountingSystem | None,
    shoes: int,
    seed: int,
    executor: Executor | None = None,
    progress: Progress = silent,
) -> Earnings:
    """Return the simulated earnings of a counting `system`, or of perfect play if it is None."""
    products = np.zeros((len(TOTALS), len(TOTALS)))
    work, chunks = partial(_deal_chunk, setting, system, shoes, seed), ceil(shoes / SHOES_IN_CHUNK)
    for done, part in enumerate(run_in_order(work, range(chunks), executor), 1):
        products += part
        progress(done, chunks)
    means = (products[SHOES] / shoes).tolist()

    def error_of_ratio(top: int, bottom: int) -> float:
        ratio = means[top] / means[bottom]
        spread = products[top, top] - 2 * ratio * products[top, bottom]
        spread += ratio * ratio * products[bottom, bottom]
        return sqrt(max(spread, 0) / shoes / (shoes - 1)) / float(means[bottom])

    errors = {
        "bet_frequency": error_of_ratio(BETS, COUPS),
        **({"average_edge": error_of_ratio(GAINS, BETS)} if means[BETS] else {}),
        "units_per_100": 100 * error_of_ratio(GAINS, COUPS),
        "units_per_shoe": error_of_ratio(GAINS, SHOES),
    }
    found = earnings(SIMULATION, Sums(*means[:SHOES]), setting, is_perfect_play=system is None)
    return replace(found, shoes=shoes, seed=seed, standard_errors=errors)


def _deal_chunk(
    setting: Setting, system: CountingSystem | None, all_shoes: int, seed: int, chunk: int
) -> Array:
    """Simulate one batch of shoes, and return a matrix from which to get means and standard errors.

    Each shoe gives a vector of totals, such as its bets and gains, indexed by `TOTALS`. The matrix
    is the sum, over all shoes, of that vector's outer product with itself.
    """
    shoes = min(SHOES_IN_CHUNK, all_shoes - chunk * SHOES_IN_CHUNK)
    random = np.random.default_rng(np.random.SeedSequence(seed, spawn_key=[chunk]))
    detail = system.detail if system else detail_of_bet(setting.bet)
    counts, totals = pool(setting.shoe, detail), np.zeros((len(TOTALS), shoes))
    totals[SHOES] = 1
    rounds: Iterable[Round]
    if setting.cards_left:  # Only perfect play comes here, and it needs no hands.
        unseen = random.multivariate_hypergeometric(counts, setting.cards_left, shoes)
        rounds = [Round(np.arange(shoes), unseen, hands=np.empty(0))]
    else:
        rounds = deal_shoes(counts, detail, setting.rules, setting.procedure, shoes, random)
    for coups in rounds:
        bets, won, squared = (
            _by_count(setting, system, coups) if system else _by_edge(setting, coups)
        )
        totals[COUPS, coups.shoes] += 1
        totals[BETS, coups.shoes[bets]] += 1
        totals[GAINS, coups.shoes[bets]] += won
        totals[SQUARED_GAINS, coups.shoes[bets]] += squared
    # A matrix product would add in an order that may differ from machine to machine.
    products: Array = (totals[:, None] * totals).sum(axis=2)
    return products


def _by_count(setting: Setting, system: CountingSystem, coups: Round) -> tuple[Array, Array, Array]:
    """Play a card-counting `system` on a batch of simulated `coups`.

    Return (a mask of the coups bet on, the gain on each of those coups, the square of each gain).
    """
    seen = np.array(pool(setting.shoe, system.detail)) - coups.unseen
    bets = system.bets(seen @ np.array(system.tags), coups.unseen.sum(axis=1))
    bet, kinds = setting.bet, KINDS[system.detail]
    lines = [line_paid(bet, as_cards(hands, kinds)) for hands in coups.hands[bets].tolist()]
    won = np.array(gains(bet), float)[np.array(lines, int)]
    return bets, won, won * won


def _by_edge(setting: Setting, coups: Round) -> tuple[Array, Array, Array]:
    """Bet on each of the simulated `coups` in which the bettor's exact edge is positive.

    Return (a mask of the coups bet on, each bet's expected gain, each bet's expected squared gain).
    """
    deals = setting.deals_by_line(coups.unseen)
    won, scale = setting.total_gains(deals)
    bets = won > 0
    deals = deals[bets].astype(float)
    all_deals, payouts = deals.sum(axis=1), np.array(gains(setting.bet), float)
    squared = (deals * payouts * payouts).sum(axis=1) / all_deals
    return bets, won[bets].astype(float) / (all_deals * scale), squared
