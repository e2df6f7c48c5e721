"""The ceiling on any count: bet whenever the exact expected value is positive."""

from collections.abc import Iterator
from concurrent.futures import Executor
from fractions import Fraction
from functools import lru_cache, partial
from itertools import accumulate
from math import comb, perm
from operator import mul, sub
from typing import NamedTuple

import numpy as np

from ..analysis.odds import EIGHT_DECKS
from ..bets.arguments import checked
from ..bets.bet import Bet, gains
from ..bets.catalogue import BetLike, find_bet
from ..engine.kernel import Array, is_low
from ..errors import BaccaratError
from ..game.cards import KINDS, Detail
from ..game.procedure import USUAL_CUT_CARD, Procedure
from ..game.rules import PUNTO_BANCO, Rules, longest_coup
from ..game.shoe import Shoe, pool
from ..progress import Progress, silent
from .earnings import EXACT, Earnings, earnings
from .edges import gained, lines_across
from .requirements import countable_detail, require_dealable, require_depth
from .simulation import Simulation, require_shoes, simulate_shoes
from .workers import run_in_order

MAX_COMPOSITIONS = 100_000_000
COMPOSITIONS_IN_CHUNK = 100_000

_Chunk = tuple[int, int, int]
"""The cards in the low half of the shoe, and a range of that half's compositions."""


@checked
def perfect_play(
    bet: BetLike,
    shoe: Shoe = EIGHT_DECKS,
    *,
    cards_left: int | None = None,
    shoes: int | None = None,
    seed: int = 0,
    cut_card: int = USUAL_CUT_CARD,
    burn: bool = True,
    max_compositions: int = MAX_COMPOSITIONS,
    rules: Rules = PUNTO_BANCO,
    executor: Executor | None = None,
    progress: Progress = silent,
) -> Earnings:
    """Exactly over every composition of `cards_left` unseen cards, or over `shoes` seeded shoes.

    The result does not depend on the executor or its number of workers.
    """
    bet = find_bet(bet)
    detail = countable_detail(bet, shoe, rules)
    counts = pool(shoe, detail)
    if shoes is not None and cards_left is None:
        require_shoes(shoes, seed)
        require_dealable(shoe, rules, Procedure(cut_card, burn))
        simulation = Simulation(bet, rules, detail, counts, Procedure(cut_card, burn), seed, None)
        return simulate_shoes(simulation, shoes, executor, progress)
    if shoes is not None or cards_left is None:
        raise BaccaratError("give either `cards_left` for one depth or `shoes` for whole shoes")
    size = job_size(bet, shoe, rules, cards_left, max_compositions)
    work = partial(_weigh, bet, rules, _halves(counts, detail), cards_left)
    weighted, done = np.zeros(len(bet.lines) + 1, object), 0
    for compositions, ways in run_in_order(
        work, _chunks(_halves(counts, detail), cards_left), executor
    ):
        weighted, done = weighted + ways, done + compositions
        progress(done, size)
    out_of = comb(sum(counts), cards_left) * perm(cards_left, longest_coup(rules))
    sums = (sum(map(mul, weighted, [gain**power for gain in gains(bet)])) for power in range(3))
    return earnings(EXACT, [Fraction(1), *(Fraction(each, out_of) for each in sums)])


def job_size(bet: Bet, shoe: Shoe, rules: Rules, cards_left: int, limit: int) -> int:
    """The number of compositions to weigh, if it is within the limit."""
    counts = pool(shoe, countable_detail(bet, shoe, rules))
    require_depth(shoe, rules, cards_left)
    size = _numbers_of_compositions(counts, cards_left)[cards_left]
    if size > limit:
        raise BaccaratError(
            f"{cards_left} cards have {size:,} compositions, past the limit of {limit:,}; "
            "raise `max_compositions`, or simulate with `shoes`"
        )
    return size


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


def _chunks(halves: _Halves, cards: int) -> Iterator[_Chunk]:
    firsts, seconds = (_numbers_of_compositions(half, cards) for half in halves)
    for in_first, (first, second) in enumerate(zip(firsts, reversed(seconds), strict=True)):
        if second:
            step = max(1, COMPOSITIONS_IN_CHUNK // second)
            yield from ((in_first, start, start + step) for start in range(0, first, step))


@lru_cache(maxsize=2)
def _compositions(counts: tuple[int, ...], cards: int) -> tuple[Array, Array]:
    """Every composition of so many of these cards, and the sets of real cards behind each."""
    rows, sets = np.zeros((1, 0), np.int64), np.ones(1, object)
    for kind, count in enumerate(counts):
        choices = np.arange(min(count, cards) + 1)
        missing = cards - rows.sum(axis=1)[:, None] - choices
        row, taken = np.nonzero((missing >= 0) & (missing <= sum(counts[kind + 1 :])))
        used, places = np.unique(taken, return_inverse=True)
        binomials = np.array([comb(count, choice) for choice in used.tolist()], object)
        rows, sets = np.column_stack([rows[row], taken]), sets[row] * binomials[places]
    return rows, sets


def _weigh(bet: Bet, rules: Rules, halves: _Halves, cards: int, chunk: _Chunk) -> tuple[int, Array]:
    """A chunk's size, and each line's deals summed over its favourable sets of cards."""
    in_low, start, stop = chunk
    lows, low_sets = (each[start:stop] for each in _compositions(halves.low, in_low))
    highs, high_sets = _compositions(halves.high, cards - in_low)
    ways = lines_across(bet, rules, lows, highs)
    favourable = np.flatnonzero(gained(bet, ways)[0] > 0)
    sets = low_sets[favourable // len(highs)] * high_sets[favourable % len(highs)]
    return len(ways), sets @ ways[favourable].astype(object)
