"""This module finds what a bettor earns by betting whenever the exact edge is positive.

A composition, or mix, is the number of unseen cards of each value, rank or suit.
"""

from collections.abc import Iterator
from concurrent.futures import Executor
from fractions import Fraction
from functools import lru_cache, partial
from itertools import accumulate, product
from math import comb, perm
from operator import mul, sub
from typing import NamedTuple, Unpack

import numpy as np

from ..arguments import as_whole
from ..bets.bet import gains
from ..bets.catalogue import BetLike
from ..bets.evaluator import evaluator_of
from ..bets.polynomials import can_compile
from ..bets.questions import detail_of_bet
from ..engine.kernel import every_pair, is_low
from ..engine.ways import Array
from ..errors import BaccaratError
from ..game.cards import KINDS
from ..game.procedure import DEFAULT_CUT_CARD, Procedure
from ..game.rules import PUNTO_BANCO, longest_coup
from ..game.shoe import EIGHT_DECKS, pool
from ..inputs import Decks, Payouts, RulesLike, ShoeLike, as_shoe_and_rules, choose_bet
from ..output.result import EXACT
from ..progress import Progress, silent
from .earnings import Earnings, Sums, earnings
from .setting import Setting, as_setting
from .simulation import as_shoe_count, simulate_shoes
from .workers import run_in_order

MAX_COMPOSITIONS = 100_000_000
MAX_UNCOMPILED = 10_000
"""A bet too complex to have a polynomial is evaluated on at most this many mixes of cards."""
COMPOSITIONS_IN_CHUNK = 100_000
HALVES_IN_CHUNK = 2_000
"""To bound its memory, one job has at most this many mixes of low cards, and of high cards."""


def perfect_play(
    bet: BetLike,
    shoe: ShoeLike = EIGHT_DECKS,
    *,
    decks: Decks = None,
    cards_left: int | None = None,
    shoes: int | None = None,
    seed: int = 0,
    cut_card: int = DEFAULT_CUT_CARD,
    burn: bool = True,
    max_compositions: int = MAX_COMPOSITIONS,
    rules: RulesLike = PUNTO_BANCO,
    executor: Executor | None = None,
    progress: Progress = silent,
    **payouts: Unpack[Payouts],
) -> Earnings:
    """Return what a bettor earns by staking 1 whenever the exact expected value is positive.

    Give `cards_left` for an exact answer about one coup with that many cards unseen. Every possible
    composition of the unseen cards is evaluated. An error is raised if there are more than
    `max_compositions` compositions.

    Alternatively, give a number of `shoes` to simulate from the random `seed`. Each shoe is dealt
    to the `cut_card`, with or without the `burn`.

    An `executor` runs the work in parallel, with the same result. `progress` is called with the
    number of steps done and the total number of steps. `shoe`, `decks`, `rules`, `commission`,
    `tie_pays`, `pays` and `meter` work as in `odds`.

    >>> round(float(perfect_play("tie", cards_left=6).units_per_100), 2)
    24.69
    """
    shoe, rules = as_shoe_and_rules(shoe, decks, rules)
    bet, shoes = choose_bet(bet, shoe, rules, **payouts), as_shoe_count("shoes", shoes)
    setting = as_setting(bet, shoe, rules, Procedure(cut_card, burn), cards_left)
    if shoes is not None and cards_left is None:
        setting.require_known(detail_of_bet(bet))
        _require_compiled(setting)
        return simulate_shoes(setting, None, shoes, as_whole("seed", seed), executor, progress)
    if shoes is not None or (cards_left := setting.cards_left) is None:
        raise BaccaratError(
            "give either `cards_left`, for exact figures with that many cards unseen, "
            "or `shoes`, to simulate that many whole shoes"
        )
    size = count_compositions(setting, cards_left, as_whole("max_compositions", max_compositions))
    deals, done = np.zeros(len(bet.lines) + 1, object), 0
    chunks = _chunks(setting, cards_left)
    for compositions, favourable in run_in_order(
        partial(_evaluate_chunk, setting), chunks, executor
    ):
        deals, done = deals + favourable, done + compositions
        progress(done, size)
    out_of = comb(int(shoe.size), cards_left) * perm(cards_left, longest_coup(rules))
    moments = (sum(map(mul, deals, [gain**power for gain in gains(bet)])) for power in range(3))
    sums = Sums(Fraction(1), *(Fraction(each, out_of) for each in moments))
    return earnings(EXACT, sums, setting, is_perfect_play=True)


def count_compositions(setting: Setting, cards_left: int, limit: int) -> int:
    """Return the number of possible compositions of a shoe with `cards_left` cards remaining.

    Raise an error if that number exceeds `limit`.
    """
    setting.require_known(detail_of_bet(setting.bet))
    counts = pool(setting.shoe, detail_of_bet(setting.bet))
    size = _numbers_of_compositions(counts, cards_left)[cards_left]
    if size > limit:
        raise BaccaratError(
            f"{cards_left} cards have {size:,} compositions, past the limit of {limit:,}; "
            "raise `max_compositions`, or simulate with `shoes`"
        )
    if size > MAX_UNCOMPILED:
        _require_compiled(setting)
    return size


def _require_compiled(setting: Setting) -> None:
    if not can_compile(setting.bet, setting.rules):
        raise BaccaratError(
            f"{setting.bet.name} has conditions on suits that are too slow to work out on many "
            "shoes; leave out those lines, or give `cards_left` with a shoe of a dozen cards or so"
        )


def _numbers_of_compositions(counts: tuple[int, ...], most: int) -> list[int]:
    """Return a list whose item n is the number of distinct multisets of n cards, up to n = `most`.

    `counts` gives the number of cards available of each kind.
    """
    numbers = [1] + [0] * most
    for count in counts:
        sums = [0, *accumulate(numbers)]
        numbers = [sums[cards + 1] - sums[max(cards - count, 0)] for cards in range(most + 1)]
    return numbers


class _Chunk(NamedTuple):
    """This selects some `rows` of the array that `_compositions(counts, cards)` returns."""

    counts: tuple[int, ...]
    cards: int
    rows: slice


def _chunks(setting: Setting, cards: int) -> Iterator[tuple[_Chunk, _Chunk]]:
    """Split the possible compositions of `cards` unseen cards into small jobs for workers.

    Each job is a pair: a chunk of compositions of the low cards, and a chunk of compositions of the
    high cards. The job covers every combination of one composition from each chunk.
    """
    detail = detail_of_bet(setting.bet)
    counts = pool(setting.shoe, detail)
    low = tuple(n * is_low(card, detail) for card, n in zip(KINDS[detail], counts, strict=True))
    high = tuple(map(sub, counts, low))
    lows, highs = _numbers_of_compositions(low, cards), _numbers_of_compositions(high, cards)
    at_once = COMPOSITIONS_IN_CHUNK if can_compile(setting.bet, setting.rules) else 1
    for low_cards, high_cards in enumerate(range(cards, -1, -1)):
        width = max(1, min(highs[high_cards], HALVES_IN_CHUNK, at_once))
        height = min(at_once // width, HALVES_IN_CHUNK)
        for down, across in product(
            _slices(lows[low_cards], height), _slices(highs[high_cards], width)
        ):
            yield _Chunk(low, low_cards, down), _Chunk(high, high_cards, across)


def _slices(length: int, step: int) -> list[slice]:
    return [slice(start, start + step) for start in range(0, length, step)]


@lru_cache(maxsize=2)
def _compositions(counts: tuple[int, ...], cards: int) -> tuple[Array, Array]:
    """List every composition of `cards` cards drawn from a shoe with the given `counts`.

    Return (an array with one row of card counts per composition, an array of the number of ways to
    draw each composition).
    """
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


def _evaluate_chunk(setting: Setting, chunks: tuple[_Chunk, _Chunk]) -> tuple[int, Array]:
    """Evaluate a bet on every shoe that combines one composition from each of the two `chunks`.

    Return (the number of shoes evaluated, an array of deal counts). The array has one count per
    paytable line and one for a loss. The counts are summed over the shoes with a positive edge,
    each weighted by the number of ways in which that shoe can arise.
    """
    low, high = chunks
    lows, low_sets = (each[low.rows] for each in _compositions(low.counts, low.cards))
    highs, high_sets = (each[high.rows] for each in _compositions(high.counts, high.cards))
    halves = lows.astype(np.int64), highs.astype(np.int64)
    if can_compile(setting.bet, setting.rules):
        deals = evaluator_of((setting.bet,), setting.rules).across(*halves)[0]
    else:
        deals = setting.deals_by_line(every_pair(*halves))
    favourable = np.flatnonzero(setting.total_gains(deals)[0] > 0)
    sets = low_sets[favourable // len(highs)] * high_sets[favourable % len(highs)]
    return len(deals), sets @ deals[favourable].astype(object)
