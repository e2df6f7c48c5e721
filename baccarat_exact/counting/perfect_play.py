"""The ceiling on any count: bet whenever the exact expected value is positive."""

from collections.abc import Iterator
from concurrent.futures import Executor
from fractions import Fraction
from functools import lru_cache, partial
from itertools import accumulate, product
from math import comb, perm
from operator import mul, sub
from typing import NamedTuple

import numpy as np

from ..arguments import as_progress, as_whole
from ..bets.bet import Bet, gains
from ..bets.catalogue import BetLike
from ..bets.polynomials import can_compile
from ..engine.kernel import Array, is_low
from ..errors import BaccaratError
from ..game.cards import KINDS, Detail
from ..game.procedure import USUAL_CUT_CARD
from ..game.rules import PUNTO_BANCO, Rules, longest_coup
from ..game.shoe import EIGHT_DECKS, Shoe, pool
from ..inputs import Decks, RulesLike, ShoeLike, as_bet, as_rules, as_shoe
from ..output.result import EXACT
from ..progress import Progress, silent
from .earnings import Earnings, Sums, earnings
from .edges import gained, lines_across
from .setting import Setting, as_procedure
from .simulation import Simulation, require_shoes, simulate_shoes
from .workers import as_executor, run_in_order

MAX_COMPOSITIONS = 100_000_000
MAX_UNCOMPILED = 10_000
"""Compositions for a bet too large to compile, which the recursion weighs one by one."""
COMPOSITIONS_IN_CHUNK = 100_000
HALVES_IN_CHUNK = 2_000
"""Compositions of either half of the shoe, each of which has a column in the kernel's tables."""


def perfect_play(
    bet: BetLike,
    shoe: ShoeLike = EIGHT_DECKS,
    *,
    decks: Decks = None,
    cards_left: int | None = None,
    shoes: int | None = None,
    seed: int = 0,
    cut_card: int = USUAL_CUT_CARD,
    burn: bool = True,
    max_compositions: int = MAX_COMPOSITIONS,
    rules: RulesLike = PUNTO_BANCO,
    executor: Executor | None = None,
    progress: Progress = silent,
) -> Earnings:
    """Exactly over every composition of `cards_left` unseen cards, or over `shoes` seeded shoes.

    The result does not depend on the executor or its number of workers.
    """
    bet, shoe, rules = as_bet(bet), as_shoe(shoe, decks), as_rules(rules)
    cards_left, shoes = as_whole("cards_left", cards_left, None), as_whole("shoes", shoes, None)
    limit = as_whole("max_compositions", max_compositions, MAX_COMPOSITIONS)
    seed, executor = as_whole("seed", seed, 0), as_executor(executor)
    progress, procedure = as_progress(progress), as_procedure(cut_card, burn)
    setting = Setting(bet, shoe, rules, procedure, cards_left, is_perfect_play=True)
    detail = setting.countable_detail()
    if shoes is not None and cards_left is None:
        require_shoes(shoes)
        setting.require_dealable()
        _require_compiled(bet, rules)
        return simulate_shoes(Simulation(setting, detail, seed, None), shoes, executor, progress)
    if shoes is not None or cards_left is None:
        raise BaccaratError("give either `cards_left` for one depth or `shoes` for whole shoes")
    size, counts = job_size(bet, shoe, rules, cards_left, limit), pool(shoe, detail)
    halves = _halves(counts, detail)
    at_once = COMPOSITIONS_IN_CHUNK if can_compile(bet, rules) else 1
    work, chunks = partial(_weigh, bet, rules, halves), _chunks(halves, cards_left, at_once)
    weighted, done = np.zeros(len(bet.lines) + 1, object), 0
    for compositions, ways in run_in_order(work, chunks, executor):
        weighted, done = weighted + ways, done + compositions
        progress(done, size)
    out_of = comb(sum(counts), cards_left) * perm(cards_left, longest_coup(rules))
    sums = (sum(map(mul, weighted, [gain**power for gain in gains(bet)])) for power in range(3))
    return earnings(EXACT, Sums(Fraction(1), *(Fraction(each, out_of) for each in sums)), setting)


def job_size(bet: Bet, shoe: Shoe, rules: Rules, cards_left: int, limit: int) -> int:
    """The number of compositions to weigh, if it is within the limit."""
    setting = Setting(bet, shoe, rules, cards_left=cards_left)
    counts = pool(shoe, setting.countable_detail())
    setting.require_dealable()
    size = _numbers_of_compositions(counts, cards_left)[cards_left]
    if size > limit:
        raise BaccaratError(
            f"{cards_left} cards have {size:,} compositions, past the limit of {limit:,}; "
            "raise `max_compositions`, or simulate with `shoes`"
        )
    if size > MAX_UNCOMPILED:
        _require_compiled(bet, rules)
    return size


def _require_compiled(bet: Bet, rules: Rules) -> None:
    if not can_compile(bet, rules):
        raise BaccaratError(
            f"{bet.name} asks too much of suits to be priced on shoe after shoe; leave out its "
            "lines on suits, or give `cards_left` with a shoe of a dozen cards or so"
        )


def _numbers_of_compositions(counts: tuple[int, ...], most: int) -> list[int]:
    """How many compositions there are of each number of cards up to `most`."""
    numbers = [1] + [0] * most
    for count in counts:
        sums = [0, *accumulate(numbers)]
        numbers = [sums[cards + 1] - sums[max(cards - count, 0)] for cards in range(most + 1)]
    return numbers


class _Halves(NamedTuple):
    """The shoe's counts twice over, each with zeros for the other half's cards."""

    low: tuple[int, ...]
    high: tuple[int, ...]


def _halves(counts: tuple[int, ...], detail: Detail) -> _Halves:
    low = tuple(
        n if is_low(card, detail) else 0 for card, n in zip(KINDS[detail], counts, strict=True)
    )
    return _Halves(low, tuple(map(sub, counts, low)))


class _Chunk(NamedTuple):
    """So many cards from each half of the shoe, and a range of the compositions of each."""

    low_cards: int
    high_cards: int
    lows: slice
    highs: slice


def _chunks(halves: _Halves, cards: int, at_once: int) -> Iterator[_Chunk]:
    lows, highs = (_numbers_of_compositions(half, cards) for half in halves)
    for low_cards, high_cards in enumerate(range(cards, -1, -1)):
        width = max(1, min(highs[high_cards], HALVES_IN_CHUNK, at_once))
        height = min(at_once // width, HALVES_IN_CHUNK)
        for low, high in product(_runs(lows[low_cards], height), _runs(highs[high_cards], width)):
            yield _Chunk(low_cards, high_cards, low, high)


def _runs(length: int, step: int) -> list[slice]:
    return [slice(start, start + step) for start in range(0, length, step)]


@lru_cache(maxsize=2)
def _compositions(counts: tuple[int, ...], cards: int) -> tuple[Array, Array]:
    """Every composition of so many of these cards, and the sets of real cards behind each."""
    rows, sets = np.zeros((1, len(counts)), np.int16), np.ones(1, object)
    missing = np.array([cards])
    for kind in np.flatnonzero(counts).tolist():
        choices = range(min(counts[kind], cards) + 1)
        after = missing[:, None] - choices
        row, taken = np.nonzero((after >= 0) & (after <= sum(counts[kind + 1 :])))
        binomials = np.array([comb(counts[kind], choice) for choice in choices], object)
        rows, sets, missing = rows[row], sets[row] * binomials[taken], after[row, taken]
        rows[:, kind] = taken
    return rows, sets


def _weigh(bet: Bet, rules: Rules, halves: _Halves, chunk: _Chunk) -> tuple[int, Array]:
    """How many compositions it has, and each line's deals over the favourable sets of cards."""
    lows, low_sets = (each[chunk.lows] for each in _compositions(halves.low, chunk.low_cards))
    highs, high_sets = (each[chunk.highs] for each in _compositions(halves.high, chunk.high_cards))
    ways = lines_across(bet, rules, lows.astype(np.int64), highs.astype(np.int64))
    favourable = np.flatnonzero(gained(bet, ways)[0] > 0)
    sets = low_sets[favourable // len(highs)] * high_sets[favourable % len(highs)]
    return len(ways), sets @ ways[favourable].astype(object)
