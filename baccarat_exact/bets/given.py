"""Questions that count only some coups, as when a bet is offered in mid-coup."""

from collections.abc import Mapping
from typing import Any

from ..errors import BaccaratError, located, quoted
from .conditions import check_condition
from .terms import Expression, term

LEFT_OUT = -1


def only_when(given: str | None, asked: Expression) -> Expression:
    """The answer is LEFT_OUT for a coup that does not meet the condition."""
    with located("`given`"):
        return asked if given is None else term("pick", check_condition(given), LEFT_OUT, asked)


def require_possible(given: str | None, found: Mapping[Any, int]) -> None:
    if found.keys() == {LEFT_OUT}:
        raise BaccaratError(
            f"`given`: {quoted(given)} cannot happen with this shoe and these cards, "
            "so nothing has a chance given it; check the condition"
        )
