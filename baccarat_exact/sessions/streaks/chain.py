"""These functions find the chance of a run in independent coups, and the expected number of runs.

Chances given as fractions give exact results. Chances given as decimals, inside
`working_precision`, give results within `ERROR_BOUND`.
"""

from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager
from decimal import MIN_EMIN, Context, Decimal, localcontext
from fractions import Fraction
from itertools import chain, islice, pairwise, repeat
from math import comb
from typing import TypeVar

from ...errors import BaccaratError
from ...quantities import Figure, over_one_denominator

ERROR_BOUND = 1e-12
MAX_STEPS = 5_000

Share = TypeVar("Share", Fraction, Decimal)
Weight = TypeVar("Weight", int, Decimal)


def working_precision() -> AbstractContextManager[Context]:
    """Return a context manager in which `Decimal` arithmetic keeps 50 digits."""
    return localcontext(Context(prec=50, Emin=MIN_EMIN))  # A billion coups can spoil 11 digits.


def as_decimal(chance: Fraction) -> Decimal:
    return Decimal(chance.numerator) / chance.denominator


def figure(number: Fraction | Decimal) -> Figure:
    return number if isinstance(number, Fraction) else float(number)


def expected_runs(win: Share, skipped: Share, coups: int) -> Iterator[Share]:
    """Yield the expected number of runs of at least k wins by one side, for k = 1, 2, 3 and so on.

    The runs are counted over `coups` coups. `win` is the side's chance of winning a coup. `skipped`
    is the chance of a tie, or 0 if ties end a run.
    """
    counts = 1 - skipped
    share = win / counts if win else win
    # Among m coups that count, a run of k can start at the first, or at any of m - k later ones
    # after a loss. These are the chance that m is at least k, and the mean of m - k where it is.
    enough, later = counts + skipped, coups * counts
    nothing = 0 * win
    for length in range(1, coups + 1):
        if skipped and win:
            fewer = length - 1
            enough -= comb(coups, fewer) * counts**fewer * skipped ** (coups - fewer)
        later -= enough
        # Rounded decimals could leave a trace below 0.
        yield share**length * max(enough + later * (1 - share), nothing)
    yield from repeat(nothing)


def exact_chance(wins: Sequence[Fraction], skipped: Fraction, coups: int, length: int) -> Fraction:
    """Return the chance that some side wins `length` times in a row within `coups` coups.

    `wins` holds each side's chance of winning a coup. `skipped` is the chance of a tie, or 0 if
    ties end a run.
    """
    (skips, *weights), whole = over_one_denominator([skipped, *wins])
    steps = _without_a_run(weights, skips, whole, length)
    return 1 - Fraction(next(islice(steps, coups, None))[0], whole**coups)


def bounded_chance(wins: Sequence[Decimal], skipped: Decimal, coups: int, length: int) -> Decimal:
    """Return the chance of `length` wins in a row within `coups` coups, to within `ERROR_BOUND`."""
    steps = _without_a_run(wins, skipped, Decimal(1), length)
    before = next(steps)
    for done, now in enumerate(islice(steps, MAX_STEPS), 1):
        if done == coups or not now[0]:
            return 1 - now[0]
        if done % 20 == 0:
            # If one more coup multiplies the chance from every state by between two factors, so
            # does each later coup, as a step only adds positive multiples (Collatz-Wielandt). The
            # factors soon meet. No step subtracts, so rounding adds under 1e-48 a coup.
            factors = [new / old for new, old in zip(now, before, strict=True) if old]
            low, high = (now[0] * each ** (coups - done) for each in (min(factors), max(factors)))
            if high - low < ERROR_BOUND / 1_000:
                return max(1 - high, Decimal(0))
        before = now
    raise BaccaratError(
        "this shoe gives one result so often that its runs cannot be followed that far; "
        f"give `coups` of at most {MAX_STEPS:,}"
    )


def _without_a_run(
    wins: Sequence[Weight], skipped: Weight, whole: Weight, length: int
) -> Iterator[list[Weight]]:
    """Yield the chances that no run of wins reaches `length` within n coups, for n = 0, 1, 2 ...

    Each yielded list has one chance per starting state. The first state has no run in progress.
    Then, for each side in `wins`, come the states with a current run of 1 to `length` wins. `wins`
    and the tie weight `skipped` are out of `whole`, so the chances for n coups are out of `whole **
    n`.
    """
    zero = whole - whole
    ending = max(whole - skipped - sum(wins), zero)
    idle = zero + 1
    # A run that has reached the length weighs nothing.
    going: list[list[Weight]] = [[idle] * (length - 1) + [zero] for _ in wins]
    while True:
        yield list(chain([idle], *going))
        starts = [win * runs[0] for win, runs in zip(wins, going, strict=True)]
        for side, (win, runs) in enumerate(zip(wins, going, strict=True)):
            broken = ending * idle + sum(starts[:side] + starts[side + 1 :])
            runs[:-1] = [broken + skipped * same + win * longer for same, longer in pairwise(runs)]
        idle = (ending + skipped) * idle + sum(starts)
