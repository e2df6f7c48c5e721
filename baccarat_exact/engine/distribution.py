"""What every count comes to: whole-number weights on outcomes, to be divided last."""

from collections import Counter
from collections.abc import Callable, Hashable
from fractions import Fraction
from typing import TypeVar

Outcome = TypeVar("Outcome", bound=Hashable)
Other = TypeVar("Other", bound=Hashable)


class Distribution(Counter[Outcome]):
    """The weight of each outcome. One that cannot happen weighs 0."""

    def chance(self, outcome: Outcome) -> Fraction:
        return Fraction(self[outcome], self.total())

    def map(self, change: Callable[[Outcome], Other]) -> "Distribution[Other]":
        """The distribution of something that the outcome settles."""
        changed = Distribution[Other]()
        for outcome, weight in self.items():
            changed[change(outcome)] += weight
        return changed
