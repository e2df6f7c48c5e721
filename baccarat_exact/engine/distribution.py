"""This module holds whole-number weights on outcomes, which are divided only at the end."""

from collections import Counter
from collections.abc import Callable, Hashable
from fractions import Fraction
from typing import TypeVar

Outcome = TypeVar("Outcome", bound=Hashable)
Other = TypeVar("Other", bound=Hashable)


class Distribution(Counter[Outcome]):
    """This gives the weight of each outcome. One that cannot happen weighs 0."""

    def chance(self, outcome: Outcome) -> Fraction:
        return Fraction(self[outcome], self.total())

    def map(self, change: Callable[[Outcome], Other]) -> "Distribution[Other]":
        """Return the distribution of a function of the outcome."""
        changed = Distribution[Other]()
        for outcome, weight in self.items():
            changed[change(outcome)] += weight
        return changed
