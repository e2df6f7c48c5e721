"""This module counts the results of several bets on the same coup."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from fractions import Fraction
from itertools import product
from math import prod
from typing import Any

from ..engine.distribution import Distribution
from ..errors import BaccaratError
from ..game.rules import Rules, longest_coup
from ..game.shoe import Shoe, require_cards
from ..quantities import over_one_denominator
from .bet import Bet, gain, question, require_meter
from .odds import distribution
from .questions import award_chances, full_question, require_settled
from .terms import Expression, term


def joint(
    bets: Sequence[Bet], shoe: Shoe, rules: Rules, ask: Callable[[Bet], Expression] = question
) -> Distribution[tuple[Any, ...]]:
    """Count the deals for each combination of lines that the bets can meet in one coup."""
    require_cards(shoe, longest_coup(rules))
    for bet in bets:
        require_settled(bet, shoe, rules)
    names = " with ".join(bet.name for bet in bets)
    return distribution(term("each", *map(ask, bets)), shoe, rules, name=names).copy()


def joint_gains(bets: Sequence[Bet], shoe: Shoe, rules: Rules) -> dict[tuple[Fraction, ...], int]:
    """Return a whole-number weight for each combination of the bets' gains, before any fee."""
    for bet in bets:
        require_meter(bet)
    _require_one_multiplied([bet for bet in bets if bet.multipliers], shoe, rules)
    found: dict[tuple[Fraction, ...], Fraction] = defaultdict(Fraction)
    for answers, deals in joint(bets, shoe, rules, full_question).items():
        for settled in product(*(each.items() for each in map(award_chances, bets, answers))):
            paid, chances = zip(*settled, strict=True)
            found[tuple(map(gain, bets, paid))] += deals * prod(chances)
    return dict(zip(found, over_one_denominator(list(found.values()))[0], strict=True))


def _require_one_multiplied(bets: Sequence[Bet], shoe: Shoe, rules: Rules) -> None:
    """Refuse bets that can both be multiplied in one coup, as they would share struck cards."""
    for lines in joint(bets, shoe, rules) if len(bets) > 1 else ():
        met = [
            (bet, bet.lines[at]) for bet, at in zip(bets, lines, strict=True) if at < len(bet.lines)
        ]
        if len(names := [bet.name for bet, line in met if line.multiplied_by]) > 1:
            raise BaccaratError(
                f"{names[0]} and {names[1]} can both be multiplied in one coup, and that is not "
                "worked out together; keep one of them"
            )
