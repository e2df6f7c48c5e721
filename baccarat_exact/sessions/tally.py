"""The mean and the variance of a session, from following everyone by rung alone."""

from collections import defaultdict
from collections.abc import Iterable
from fractions import Fraction
from functools import reduce
from typing import Any, NamedTuple

from .plan import Plan
from .rows import Dense, Sparse


class Moments(NamedTuple):
    """The sums of the weights of some sessions, and of those times profit and squared profit."""

    weight: int = 0
    profit: int = 0
    square: int = 0

    @classmethod
    def of(cls, cells: Iterable[tuple[int, int]]) -> "Moments":
        weights = profits = squares = 0
        for profit, weight in cells:
            if weight:
                weights += weight
                profits += weight * profit
                squares += weight * (profit * profit)
        return cls(weights, profits, squares)

    def plus(self, other: "Moments", times: int = 1, gain: int = 0) -> "Moments":
        return Moments(
            self.weight + times * other.weight,
            self.profit + times * (other.profit + gain * other.weight),
            self.square + times * (other.square + gain * (2 * other.profit + gain * other.weight)),
        )

    def over(self, divisor: int) -> "Moments":
        return Moments(self.weight // divisor, self.profit // divisor, self.square // divisor)


class Tally:
    """It still counts the sessions that leave a walk's rows for being too low or too rare.

    That needs there to be no bankroll. The weights are whole numbers out of `out_of`, which grows
    with each coup. Given a number of `bits`, it stays at 2 to that power, and they are rounded.
    """

    def __init__(self, plan: Plan, bits: int = 0) -> None:
        self.plan, self.bits, self.out_of = plan, bits, 1 << bits
        self.playing, self.ended = {0: Moments(self.out_of)}, Moments()
        self.visits: dict[int, int] = defaultdict(int)

    def leave(self, rung: int, row: Dense | Sparse) -> None:
        cells: Iterable[tuple[int, Any]] = row.items()
        if self.bits:
            cells = ((profit, int(Fraction(chance) * self.out_of)) for profit, chance in cells)
        gone = Moments.of(cells)
        self.playing[rung] = self.playing.get(rung, Moments()).plus(gone, -1)
        self.ended = self.ended.plus(gone)

    def play(self) -> None:
        plan, deals = self.plan, self.plan.coup.deals
        after: dict[int, Moments] = defaultdict(Moments)
        for rung, each in self.playing.items():
            self.visits[rung] += each.weight
            for move in plan.rung(rung).moves if each.weight else ():
                after[move.rung] = after[move.rung].plus(each, move.weight, move.gain)
        if self.bits:
            self.playing = {at: each.over(deals) for at, each in after.items()}
        else:
            self.playing, self.ended = after, Moments().plus(self.ended, deals)
            self.out_of *= deals
            for rung in self.visits:
                self.visits[rung] *= deals

    def figures(self) -> tuple[Fraction, Fraction, Fraction, Fraction]:
        """The mean, the variance, and the expected coups and amount wagered."""
        every, grain = reduce(Moments.plus, self.playing.values(), self.ended), self.plan.grain
        ev = grain * Fraction(every.profit, self.out_of)
        variance = grain**2 * Fraction(every.square, self.out_of) - ev * ev
        wagered = sum(weight * self.plan.wager(rung) for rung, weight in self.visits.items())
        played = sum(self.visits.values())
        return ev, variance, Fraction(played, self.out_of), Fraction(wagered, self.out_of)
