"""This module works out what a betting system stakes at each level, and what can happen next.

A level is called a rung. Profits are counted in multiples of `Plan.unit`, the largest amount that
divides every gain and loss. For Banker at a stake of 1, that is 0.05.
"""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property, lru_cache
from math import ceil, gcd
from operator import mul
from typing import NamedTuple

from ..bets.bet import Bet, awards
from ..bets.distribution import joint_gains
from ..errors import BaccaratError
from ..game.rules import Rules
from ..game.shoe import Shoe
from ..quantities import over_one_denominator
from .ladders import GROWTH, SYSTEMS
from .options import SessionOptions

MAX_BETS = 12
MAX_PAYOUTS = 2000
MAX_SETTLEMENTS = 60_000
"""A session is too large if its betting levels * outcomes of a coup * bets exceed this."""

Outcome = tuple[Fraction, ...]
"""An outcome lists what a stake of 1 on each bet gains, before fees and rounding to chips."""


class TooLarge(Exception):
    """This is raised when an algorithm would need too much time or memory.

    The caller can catch the exception and try a cheaper algorithm.
    """


def common_unit(amounts: Iterable[Fraction]) -> Fraction:
    """Return the greatest common divisor of the fractions in `amounts`, or 1 if all are zero."""
    whole, scale = over_one_denominator(list(amounts))
    return Fraction(gcd(*whole) or 1, scale)


@lru_cache(maxsize=512)
def outcomes_of(bets: tuple[Bet, ...], shoe: Shoe, rules: Rules) -> dict[Outcome, int]:
    """Return the joint distribution of the gains from staking 1 on each of `bets` in one coup.

    Each key is a tuple with one gain per bet, and each value is an integer proportional to that
    tuple's chance. For Player and Tie, the keys are (1, -1), (-1, -1) and (0, 8).
    """
    if not 1 <= len(bets) <= MAX_BETS:
        raise BaccaratError(f"one coup has stakes on {len(bets)} bets; give from 1 to {MAX_BETS}")
    for bet in bets:
        if (payouts := len(awards(bet))) > MAX_PAYOUTS:
            raise BaccaratError(
                f"{bet.name} has {payouts:,} payouts, and a session takes at most "
                f"{MAX_PAYOUTS:,}; give it fewer multipliers in its `bet_file`"
            )
    found = joint_gains(bets, shoe, rules)
    common = gcd(*found.values())
    return {outcome: weight // common for outcome, weight in found.items() if weight}


@dataclass(frozen=True, eq=False)
class StakedCoup:
    """This is one coup with stakes on one or more bets, which are settled together."""

    stakes: tuple[Fraction, ...]
    outcomes: Mapping[Outcome, int]
    fee: Fraction = Fraction(0)
    chip: Fraction | None = None

    @classmethod
    def of(cls, stakes: Mapping[Bet, Fraction], options: SessionOptions) -> "StakedCoup":
        outcomes = outcomes_of(tuple(stakes), options.shoe, options.rules)
        fee = Fraction(sum(bet.fee * stake for bet, stake in stakes.items()))
        return cls(tuple(stakes.values()), outcomes, fee, options.chip)

    @property
    def wager(self) -> Fraction:
        """Return the sum of the stakes and their fees."""
        return sum(self.stakes, self.fee)

    def gains(self, outcome: Outcome) -> list[Fraction]:
        """Return what each stake gains, with wins rounded down to whole chips."""
        gains = map(mul, outcome, self.stakes)
        return [gain - gain % self.chip if self.chip and gain > 0 else gain for gain in gains]

    def net(self, outcome: Outcome) -> Fraction:
        return sum(self.gains(outcome), -self.fee)

    def turnover(self, outcome: Outcome, basis: str) -> Fraction:
        """Return the amount that qualifies for rolling commission when a coup ends in `outcome`.

        `basis` selects which stakes qualify, and is a key of `ROLLING_BASES`, such as "lost".
        """
        total = Fraction(0)
        for stake, pays, gain in zip(self.stakes, outcome, self.gains(outcome), strict=True):
            if basis == "all" or (basis == "decided" and pays):
                total += stake
            elif basis == "valid" or gain < 0:
                total += min(abs(gain), stake)
        return total

    def mean_turnover(self, basis: str) -> Fraction:
        total = sum(self.turnover(each, basis) * weight for each, weight in self.outcomes.items())
        return Fraction(total, self.deals)

    @cached_property
    def ways(self) -> dict[Fraction, int]:
        """Return a mapping from each possible net gain to its weight, lowest gain first.

        A weight divided by `self.deals` is the chance of that gain.
        """
        ways = Counter[Fraction]()
        for outcome, weight in self.outcomes.items():
            ways[self.net(outcome)] += weight
        return dict(sorted(ways.items()))

    @property
    def unit(self) -> Fraction:
        """Return a common divisor of the coup's possible net gains.

        The divisor remains valid when all the stakes are multiplied by the same whole number.
        """
        gains = [gain for each in self.outcomes for gain in map(mul, each, self.stakes)]
        if self.chip and any(gain > 0 and gain % self.chip for gain in gains):
            return common_unit([self.chip, self.fee, *(gain for gain in gains if gain < 0)])
        return common_unit(self.ways)

    @cached_property
    def deals(self) -> int:
        return sum(self.outcomes.values())

    @cached_property
    def ev(self) -> Fraction:
        return Fraction(sum(gain * weight for gain, weight in self.ways.items()), self.deals)

    @property
    def variance(self) -> Fraction:
        squares = sum(gain * gain * weight for gain, weight in self.ways.items())
        return Fraction(squares, self.deals) - self.ev**2


@lru_cache(maxsize=1024)
def _multiplied(coup: StakedCoup, times: Fraction) -> StakedCoup:
    return replace(coup, stakes=tuple(each * times for each in coup.stakes), fee=coup.fee * times)


class Move(NamedTuple):
    """A move is one possible outcome of a coup under a betting system.

    It holds the gambler's gain, the betting level for the next coup (`rung`), and the outcome's
    probability, both as an integer `weight` and as a float `chance`.
    """

    gain: int
    rung: int
    weight: int
    chance: float


class Rung(NamedTuple):
    """A rung is one level of a betting system. `moves` lists a coup's outcomes at that level."""

    least_profit: int | None
    """Below this profit, the bankroll cannot cover this level's wager."""
    moves: list[Move]


class Plan:
    """A plan gives the stakes and the possible gains at each level of a betting system."""

    def __init__(self, options: SessionOptions) -> None:
        self.options, self.coup = options, StakedCoup.of(options.stakes, options)
        self.ladder = SYSTEMS[options.system] if isinstance(options.system, str) else options.system
        self.growth = GROWTH.get(str(options.system), ())
        self._multiples, self._rungs = list(self.ladder.multiples), dict[int, Rung]()
        # The table maximum limits the stakes, and their fees come on top.
        self._cap = options.table_max and options.table_max / sum(self.coup.stakes)

        multiples = {self.multiple(rung) for rung in range(len(self.ladder.multiples))}
        if self.growth and self._cap:
            multiples.add(self._cap)
        self.largest_multiple = None if self.growth and not self._cap else max(multiples)
        self.is_flat = multiples == {self.largest_multiple}
        # Further rungs are sums of the listed ones, so they need no finer unit.
        self.unit = _multiplied(self.coup, common_unit(multiples)).unit
        self.goal = None if options.goal is None else ceil(options.goal / self.unit)
        self.has_stops = bool(options.bankroll or options.goal)
        self.can_start = options.bankroll is None or options.bankroll >= self.wager(0)

    def multiple(self, rung: int) -> Fraction:
        """Return the factor by which the betting system multiplies the base stakes at level `rung`.

        The factor is capped so that the stakes never exceed the table maximum.
        """
        while len(self._multiples) <= rung:
            last = self._multiples[-len(self.growth) :]
            self._multiples.append(sum(map(mul, last, self.growth)))
        return min(self._multiples[rung], self._cap) if self._cap else self._multiples[rung]

    def coup_at(self, rung: int) -> StakedCoup:
        """Return a coup with the stakes that the betting system calls for at this level."""
        return _multiplied(self.coup, self.multiple(rung))

    def wager(self, rung: int) -> Fraction:
        return self.coup_at(rung).wager

    def rung(self, rung: int) -> Rung:
        if rung not in self._rungs:
            coup, bankroll, unit = self.coup_at(rung), self.options.bankroll, self.unit
            if len(self._rungs) * len(coup.outcomes) * len(coup.stakes) > MAX_SETTLEMENTS:
                raise TooLarge
            least = None if bankroll is None else ceil((coup.wager - bankroll) / unit)
            # A fee does not make a push into a loss.
            moves = [
                Move(
                    int(gain / unit),
                    self._next_rung(rung, gain + coup.fee),
                    ways,
                    ways / coup.deals,
                )
                for gain, ways in coup.ways.items()
            ]
            self._rungs[rung] = Rung(least, moves)
        return self._rungs[rung]

    def _next_rung(self, rung: int, gain: Fraction) -> int:
        move = "stay" if not gain else self.ladder.after_win if gain > 0 else self.ladder.after_loss
        if self.is_flat or move == "bottom":
            return 0
        # The rungs past the maximum are all alike, unless he must come down them one by one.
        if self.growth and self.ladder.after_win == "bottom" and self.multiple(rung) == self._cap:
            return rung
        way, _, steps = move.partition(" ")
        rung += {"up": 1, "stay": 0, "down": -1}[way] * int(steps or 1)
        top = len(self.ladder.multiples) - 1
        if rung > top and not self.growth:
            return top if self.ladder.past_top == "stay" else 0
        return max(rung, 0)
