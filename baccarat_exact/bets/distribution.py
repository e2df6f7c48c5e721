"""This module counts, for one shoe, the ways that a coup can meet each line of a paytable."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import chain, product
from math import prod
from typing import Any, TypeVar

from ..engine.recursion import count_scores
from ..errors import BaccaratError, located
from ..game.rules import NO_CARDS, Hands, Rules, held_cards, longest_coup, printed_cards
from ..game.shoe import Shoe, require_cards, without
from ..quantities import over_one_denominator
from .bet import ANYTHING_ELSE, Bet, gain, question, require_meter
from .facts import by_totals, card_facts
from .questions import (
    award_chances,
    award_question,
    award_weights,
    missing_detail,
    only_when,
    require_detail,
    require_possible,
)
from .terms import Expression, term

Outcome = TypeVar("Outcome", bound=Hashable)
Other = TypeVar("Other", bound=Hashable)

_count_scores = lru_cache(maxsize=4)(count_scores)  # Many bets share one count.


class Distribution(Counter[Outcome]):
    """This maps each outcome to an integer that is proportional to its probability."""

    def chance(self, outcome: Outcome) -> Fraction:
        return Fraction(self[outcome], self.total())

    def map(self, change: Callable[[Outcome], Other]) -> "Distribution[Other]":
        """Return the distribution of `change(outcome)`, adding the weights of equal results."""
        changed = Distribution[Other]()
        for outcome, weight in self.items():
            changed[change(outcome)] += weight
        return changed


def count_ways(
    bet: Bet, shoe: Shoe, rules: Rules, shown: Hands = NO_CARDS, given: str | None = None
) -> tuple[int, ...]:
    """Return integer weights proportional to the chances of a bet's outcomes.

    There is one weight for each paytable line, followed by one for a loss. A line that uses
    multiplier cards has a separate weight for each possible multiplier. `shown` holds any cards
    already dealt to each hand. If the condition `given` is supplied, only coups that meet it count.
    """
    name = bet.name if given is None else f"{bet.name} with `given`"
    found = distribution(only_when(given, award_question(bet)), shoe, rules, shown, name)
    require_possible(given, found)
    return award_weights(bet, found)


@lru_cache(maxsize=1024)
def distribution(
    asked: Expression, shoe: Shoe, rules: Rules, shown: Hands = NO_CARDS, name: str = "it"
) -> Distribution[Any]:
    """Return the distribution of the expression `asked` over all ways to deal the next coup.

    `shown` holds any cards already dealt to each hand, which this function removes from `shoe`.
    Error messages refer to the expression as `name`. The result is cached, so callers must not
    modify it.
    """
    require_cards(shoe, longest_coup(rules))
    # Most bets, the main three among them, depend only on the hands' sizes and totals.
    if not card_facts(asked) and shown == printed_cards(rules) == NO_CARDS:
        scores = Distribution(_count_scores(shoe.values, rules, shoe.infinite))
        return scores.map(lambda score: by_totals(asked, *score))

    # The question looks at the cards themselves, or some of them are known.
    from .weighing import count_with_cards

    if reason := missing_detail(asked, shoe, rules, name):
        raise BaccaratError(reason)
    held = held_cards(rules, shown)
    left = without(shoe, chain(*shown))
    with located(name):
        found = count_with_cards(asked, left, rules, held)
    if not found:
        hands = {"`player`": held[0], "`banker`": held[1]}
        drew = " and ".join(name for name, hand in hands.items() if len(hand) == 3)
        raise BaccaratError(
            f"no deal fits those cards; check {drew or 'the shoe'}, since a hand takes a third "
            "card only if its total draws and neither hand has a natural"
        )
    return Distribution(found)


def joint_gains(bets: Sequence[Bet], shoe: Shoe, rules: Rules) -> dict[tuple[Fraction, ...], int]:
    """Return the joint distribution of the profits of several bets placed on the same coup.

    Each key is a tuple with one profit for each bet, before fees. Each value is an integer
    proportional to the chance of those profits.
    """
    require_cards(shoe, longest_coup(rules))
    for bet in bets:
        require_meter(bet)
        require_detail(bet, shoe, rules)
    # Multiplied bets would share their multiplier cards, so they are not independent.
    if len(multiplied := [bet for bet in bets if bet.multipliers]) > 1:
        _require_one_multiplied(multiplied, shoe, rules)
    together = term("each", *map(award_question, bets))
    name = " with ".join(bet.name for bet in bets)
    found: dict[tuple[Fraction, ...], Fraction] = defaultdict(Fraction)
    for answers, deals in distribution(together, shoe, rules, name=name).items():
        for awards in product(*(each.items() for each in map(award_chances, bets, answers))):
            paid, chances = zip(*awards, strict=True)
            found[tuple(map(gain, bets, paid))] += deals * prod(chances)
    return dict(zip(found, over_one_denominator(list(found.values()))[0], strict=True))


def _require_one_multiplied(bets: Sequence[Bet], shoe: Shoe, rules: Rules) -> None:
    """Raise an error if multiplier cards can apply to two of these bets in the same coup."""
    name = " with ".join(bet.name for bet in bets)
    for lines in distribution(term("each", *map(question, bets)), shoe, rules, name=name):
        met = [(bet, (*bet.lines, ANYTHING_ELSE)[at]) for bet, at in zip(bets, lines, strict=True)]
        if len(names := [bet.name for bet, line in met if line.multiplied_by]) > 1:
            raise BaccaratError(
                f"{names[0]} and {names[1]} can both be multiplied in one coup, and that is not "
                "worked out together; keep one of them"
            )
