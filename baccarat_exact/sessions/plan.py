"""A session as a walk: the state is a rung and a profit, counted in whole grains of money."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, lru_cache
from math import ceil, gcd
from operator import mul
from typing import NamedTuple

from ..bets.bet import Bet
from ..bets.joint import joint_gains
from ..game.rules import Rules
from ..game.shoe import Shoe
from ..quantities import over_one_denominator
from .ladders import System


class TooLarge(Exception):
    """This method would take too long or too much memory. Another may not."""


@dataclass(frozen=True, eq=False)
class StakedCoup:
    """All the stakes, settled together on one coup."""

    stake: Fraction
    """With any fees."""
    outcomes: Mapping[tuple[Fraction, ...], int]
    """The weight of each set of gains, one for each bet, before fees and chips."""
    fee: Fraction = Fraction(0)
    chip: Fraction | None = None

    @classmethod
    def of(
        cls, stakes: Mapping[Bet, Fraction], shoe: Shoe, rules: Rules, chip: Fraction | None = None
    ) -> "StakedCoup":
        found = joint_gains(list(stakes), shoe, rules)
        common, amounts = gcd(*found.values()), stakes.values()
        outcomes = {tuple(map(mul, each, amounts)): n // common for each, n in found.items() if n}
        fee = Fraction(sum(bet.fee * stake for bet, stake in stakes.items()))
        return cls(sum(amounts) + fee, outcomes, fee, chip)

    def paying(self, change: Callable[[Fraction], Fraction]) -> "StakedCoup":
        """The same with each net gain changed."""
        outcomes = Counter[tuple[Fraction, ...]]()
        for gain, weight in self.ways.items():
            outcomes[change(gain),] += weight
        return StakedCoup(self.stake, outcomes)

    def net(self, gains: Iterable[Fraction]) -> Fraction:
        """Each win is paid in whole chips."""
        paid = (gain - gain % self.chip if self.chip and gain > 0 else gain for gain in gains)
        return sum(paid, -self.fee)

    @cached_property
    def ways(self) -> dict[Fraction, int]:
        """The weight of each net gain."""
        ways = Counter[Fraction]()
        for gains, weight in self.outcomes.items():
            ways[self.net(gains)] += weight
        return dict(sorted(ways.items()))

    @cached_property
    def lost(self) -> Fraction:
        """The stakes that he can expect to lose, which a win on another bet does not offset."""
        losses = (n * gain for gains, n in self.outcomes.items() for gain in gains if gain < 0)
        return Fraction(-sum(losses), self.deals)

    @property
    def grain(self) -> Fraction:
        """A measure of the net gains at any whole multiple of these stakes."""
        gains = [gain for each in self.outcomes for gain in each]
        if self.chip and any(gain > 0 and gain % self.chip for gain in gains):
            return common_measure([self.chip, self.fee, *(gain for gain in gains if gain < 0)])
        return common_measure(self.ways)

    @cached_property
    def deals(self) -> int:
        return sum(self.outcomes.values())

    @property
    def ev(self) -> Fraction:
        return Fraction(sum(gain * weight for gain, weight in self.ways.items()), self.deals)

    @property
    def variance(self) -> Fraction:
        squares = sum(gain * gain * weight for gain, weight in self.ways.items())
        return Fraction(squares, self.deals) - self.ev**2


@lru_cache(maxsize=1024)
def raised(coup: StakedCoup, stake: Fraction) -> StakedCoup:
    """The same bets in the same proportions, at this stake in all."""
    times = stake / coup.stake
    outcomes = {tuple(gain * times for gain in each): n for each, n in coup.outcomes.items()}
    return StakedCoup(stake, outcomes, coup.fee * times, coup.chip)


class Move(NamedTuple):
    gain: int
    rung: int
    weight: int
    chance: float


class Rung(NamedTuple):
    least: int | None
    """The least profit with which he can cover the wager, if he has a bankroll."""
    moves: list[Move]


def common_measure(amounts: Iterable[Fraction]) -> Fraction:
    """The largest amount of which each is a whole multiple."""
    whole, scale = over_one_denominator(list(amounts))
    return Fraction(gcd(*whole) or 1, scale)


@dataclass(eq=False)
class Plan:
    """What he means to do. `coups` is None if he plays until a stop ends the session."""

    coup: StakedCoup
    system: System
    coups: int | None
    bankroll: Fraction | None = None
    goal: Fraction | None = None
    table_max: Fraction | None = None

    def __post_init__(self) -> None:
        coup, system, goal, table_max = self.coup, self.system, self.goal, self.table_max
        self._multiples, self._wagers = system.multiples(), list[Fraction]()
        self._rungs: dict[int, Rung] = {}
        # Further rungs are sums of the listed ones, so only the maximum can bring a finer grain.
        wagers = {self.wager(rung) for rung in range(len(system.ladder.multiples))}
        if system.growth and wagers != {table_max}:
            wagers |= {coup.stake, table_max or coup.stake}
        self.is_flat = len(wagers) == 1 and (not system.growth or wagers == {table_max})
        self.grain = raised(coup, common_measure(wagers)).grain
        self.target = None if goal is None else ceil(goal / self.grain)
        """The goal, in grains."""

    @property
    def has_stops(self) -> bool:
        return self.bankroll is not None or self.goal is not None

    def wager(self, rung: int) -> Fraction:
        while len(self._wagers) <= rung:
            wager = self.coup.stake * next(self._multiples)
            self._wagers.append(min(wager, self.table_max or wager))
        return self._wagers[rung]

    def coup_at(self, rung: int) -> StakedCoup:
        return raised(self.coup, self.wager(rung))

    def rung(self, rung: int) -> Rung:
        if rung not in self._rungs:
            coup, bankroll, grain = self.coup_at(rung), self.bankroll, self.grain
            least = None if bankroll is None else ceil((coup.stake - bankroll) / grain)
            # A fee does not make a push into a loss.
            moves = [
                Move(int(gain / grain), self._after(rung, gain + coup.fee), ways, ways / coup.deals)
                for gain, ways in coup.ways.items()
            ]
            self._rungs[rung] = Rung(least, moves)
        return self._rungs[rung]

    def _after(self, rung: int, gain: Fraction) -> int:
        if self.is_flat:
            return 0
        after = self.system.after(rung, gain)
        # The rungs past the maximum are all alike, unless he must come down them one by one.
        if self.system.growth and self.system.ladder.after_win == "bottom":
            return min(after, rung) if self.wager(rung) == self.table_max else after
        return after
