"""Seeded shoes, dealt in chunks. A chunk's cards depend only on the seed and its number."""

from concurrent.futures import Executor
from dataclasses import replace
from functools import partial
from math import ceil, sqrt
from typing import NamedTuple

import numpy as np

from ..bets.bet import gains
from ..bets.settling import line_paid
from ..engine.dealing import Round, as_cards, deal_shoes
from ..engine.kernel import Array
from ..errors import BaccaratError
from ..game.cards import KINDS, Detail
from ..game.shoe import pool
from ..output.result import SIMULATION
from ..progress import Progress
from .earnings import Earnings, Sums, earnings
from .edges import gained, lines_on
from .setting import Setting
from .tags import CountingSystem
from .workers import run_in_order

SHOES_IN_CHUNK = 1536
MAX_SHOES = 10**10

COUPS, BETS, UNITS, SQUARES, SHOES = TALLIES = range(5)
"""What is added up over each shoe: the fields of `Sums`, and a 1 for the shoe itself."""


class Simulation(NamedTuple):
    setting: Setting
    detail: Detail
    seed: int
    system: CountingSystem | None
    """The count to bet by, or None to bet whenever the exact expected value is positive."""

    @property
    def counts(self) -> tuple[int, ...]:
        return pool(self.setting.shoe, self.detail)


class _Wagers(NamedTuple):
    """Which coups of a round are bet on, and for each of those the gain and its square."""

    made: Array
    units: Array
    squares: Array


def require_shoes(shoes: int) -> None:
    if not 2 <= shoes <= MAX_SHOES:
        raise BaccaratError(f"cannot simulate {shoes:,} shoes; give from 2 to {MAX_SHOES:,}")


def simulate_shoes(
    simulation: Simulation, shoes: int, executor: Executor | None, progress: Progress
) -> Earnings:
    products = np.zeros((len(TALLIES), len(TALLIES)))
    work, chunks = partial(_deal_chunk, simulation, shoes), ceil(shoes / SHOES_IN_CHUNK)
    for done, part in enumerate(run_in_order(work, range(chunks), executor), 1):
        products += part
        progress(done, chunks)
    means = (products[SHOES] / shoes).tolist()

    def error(top: int, bottom: int) -> float:
        """The standard error of a ratio of two sums over independent shoes."""
        ratio = means[top] / means[bottom]
        spread = products[top, top] - 2 * ratio * products[top, bottom]
        spread += ratio * ratio * products[bottom, bottom]
        return sqrt(max(spread, 0) / shoes / (shoes - 1)) / float(means[bottom])

    errors = {
        "bet_frequency": error(BETS, COUPS),
        **({"average_edge": error(UNITS, BETS)} if means[BETS] else {}),
        "units_per_100": 100 * error(UNITS, COUPS),
        "units_per_shoe": error(UNITS, SHOES),
    }
    found = earnings(SIMULATION, Sums(*means[:SHOES]), simulation.setting)
    return replace(found, shoes=shoes, seed=simulation.seed, standard_errors=errors)


def _deal_chunk(simulation: Simulation, all_shoes: int, chunk: int) -> Array:
    """The sums, over a chunk's shoes, of the products of each two of their tallies."""
    setting, detail, seed, system = simulation
    shoes = min(SHOES_IN_CHUNK, all_shoes - chunk * SHOES_IN_CHUNK)
    random = np.random.default_rng(np.random.SeedSequence(seed, spawn_key=[chunk]))
    tallies = np.zeros((len(TALLIES), shoes))
    tallies[SHOES] = 1
    rounds = deal_shoes(simulation.counts, detail, setting.rules, setting.procedure, shoes, random)
    for coups in rounds:
        wagers = _by_count(simulation, system, coups) if system else _by_edge(setting, coups)
        betting = coups.shoes[wagers.made]
        tallies[COUPS, coups.shoes] += 1
        tallies[BETS, betting] += 1
        tallies[UNITS, betting] += wagers.units
        tallies[SQUARES, betting] += wagers.squares
    # Not a matrix product, whose order of addition may differ from machine to machine.
    products: Array = (tallies[:, None] * tallies).sum(axis=2)
    return products


def _by_count(simulation: Simulation, system: CountingSystem, coups: Round) -> _Wagers:
    """Bet by the count and settle on the cards as they fell, with no help from the calculation."""
    running_counts = (np.array(simulation.counts) - coups.unseen) @ np.array(system.tags)
    betting = system.bets(running_counts, coups.unseen.sum(axis=1))
    bet, kinds = simulation.setting.bet, KINDS[simulation.detail]
    lines = [line_paid(bet, as_cards(hands, kinds)) for hands in coups.hands[betting].tolist()]
    units = np.array(gains(bet), float)[np.array(lines, int)]
    return _Wagers(betting, units, units * units)


def _by_edge(setting: Setting, coups: Round) -> _Wagers:
    """Bet on a positive edge and credit the edge itself, which leaves out the luck of the coup."""
    bet = setting.bet
    ways = lines_on(bet, setting.rules, coups.unseen)
    whole, scale = gained(bet, ways)
    betting = whole > 0
    ways = ways[betting].astype(float)
    deals, payouts = ways.sum(axis=1), np.array(gains(bet), float)
    squares = (ways * payouts * payouts).sum(axis=1) / deals
    return _Wagers(betting, whole[betting].astype(float) / (deals * scale), squares)
