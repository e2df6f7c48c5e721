"""A session as a walk: the state is a rung and a profit, counted in whole grains of money."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from math import ceil, gcd
from typing import NamedTuple

from ..bets.bet import Bet, gains
from ..bets.joint import joint
from ..game.rules import Rules
from ..game.shoe import Shoe
from ..quantities import over_one_denominator
from .ladders import System


class TooLarge(Exception):
    """This method would take too long or too much memory. Another may not."""


class StakedCoup(NamedTuple):
    """All the stakes, settled together on one coup."""

    stake: Fraction
    ways: dict[Fraction, int]
    """The weight of each net gain, in lowest terms."""
    lost: Fraction
    """The stakes that he can expect to lose, which a win on another bet does not offset."""

    @classmethod
    def of(cls, stakes: Mapping[Bet, Fraction], shoe: Shoe, rules: Rules) -> "StakedCoup":
        paid = [[stake * gain for gain in gains(bet)] for bet, stake in stakes.items()]
        ways, lost = Counter[Fraction](), Fraction(0)
        for lines, weight in joint(list(stakes), shoe, rules).items():
            each = [amounts[line] for amounts, line in zip(paid, lines, strict=True)]
            ways[Fraction(sum(each))] += weight
            lost -= weight * sum(amount for amount in each if amount < 0)
        common = gcd(*ways.values())
        lowest = {gain: weight // common for gain, weight in sorted(ways.items()) if weight}
        return cls(Fraction(sum(stakes.values())), lowest, lost / ways.total())

    def paying(self, change: Callable[[Fraction], Fraction]) -> "StakedCoup":
        """The same with each net gain changed."""
        ways = Counter[Fraction]()
        for gain, weight in self.ways.items():
            ways[change(gain)] += weight
        return self._replace(ways=dict(ways))

    @property
    def deals(self) -> int:
        return sum(self.ways.values())

    @property
    def ev(self) -> Fraction:
        return Fraction(sum(gain * weight for gain, weight in self.ways.items()), self.deals)

    @property
    def variance(self) -> Fraction:
        squares = sum(gain * gain * weight for gain, weight in self.ways.items())
        return Fraction(squares, self.deals) - self.ev**2


class Move(NamedTuple):
    gain: int
    rung: int
    weight: int
    chance: float


class Rung(NamedTuple):
    wager: Fraction
    least: int | None
    """The least profit with which he can cover the wager, if he has a bankroll."""
    moves: list[Move]


def common_measure(amounts: Iterable[Fraction]) -> Fraction:
    """The largest amount of which each is a whole multiple."""
    whole, scale = over_one_denominator(list(amounts))
    return Fraction(gcd(*whole) or 1, scale)


@dataclass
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
        self.grain = common_measure(coup.ways) * common_measure(wagers) / coup.stake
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

    def rung(self, rung: int) -> Rung:
        if rung not in self._rungs:
            wager, deals = self.wager(rung), self.coup.deals
            least = None if self.bankroll is None else ceil((wager - self.bankroll) / self.grain)
            grains = wager / self.coup.stake / self.grain
            moves = [
                Move(int(gain * grains), self._after(rung, gain), weight, weight / deals)
                for gain, weight in self.coup.ways.items()
            ]
            self._rungs[rung] = Rung(wager, least, moves)
        return self._rungs[rung]

    def _after(self, rung: int, gain: Fraction) -> int:
        if self.is_flat:
            return 0
        after = self.system.after(rung, gain)
        # The rungs past the maximum are all alike, unless he must come down them one by one.
        if self.system.growth and self.system.ladder.after_win == "bottom":
            return min(after, rung) if self.wager(rung) == self.table_max else after
        return after
