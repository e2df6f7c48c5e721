"""The cold path: the deals that give each answer to a question, on one shoe, by the recursion."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import chain
from typing import Any, NamedTuple

from ..engine.coups import count_coups
from ..engine.distribution import Distribution
from ..engine.table import Place
from ..errors import BaccaratError, located
from ..game.cards import Detail, spelled
from ..game.rules import (
    BANKER,
    NO_CARDS,
    PLAYER,
    SIDE_NAMES,
    Hands,
    Rules,
    longest_coup,
    printed_cards,
)
from ..game.shoe import Shoe, detail_of, require_cards, unidentified, without
from .bet import Bet, question
from .facts import card_facts, detail_needed
from .refine import open_coups, watch_for
from .terms import Expression, term
from .weighing import weigh


class Ways(NamedTuple):
    """Whole-number weights of a bet's lines, the last being the coups that meet none."""

    lines: tuple[int, ...]
    are_deals: bool


def count_ways(bet: Bet, shoe: Shoe, rules: Rules, shown: Hands = NO_CARDS) -> Ways:
    found = distribution(question(bet), shoe, rules, shown, bet.name)
    lines = tuple(found[line] for line in range(len(bet.lines) + 1))
    return Ways(lines, counts_deals(question(bet), shoe, shown))


def joint(bets: Sequence[Bet], shoe: Shoe, rules: Rules) -> Distribution[tuple[int, ...]]:
    """The line that each bet meets in one and the same coup."""
    for bet in bets:
        _require_answerable(question(bet), shoe, rules, bet.name)
    names = " with ".join(bet.name for bet in bets)
    return distribution(term("each", *map(question, bets)), shoe, rules, name=names)


def distribution(
    asked: Expression, shoe: Shoe, rules: Rules, shown: Hands = NO_CARDS, name: str = "it"
) -> Distribution[Any]:
    """The weight of each answer. `shown` holds each hand's first cards, taken from this shoe."""
    _require_answerable(asked, shoe, rules, name)
    printed = printed_cards(rules)
    held = printed[PLAYER] + shown[PLAYER], printed[BANKER] + shown[BANKER]
    for side, hand in zip(SIDE_NAMES, held, strict=True):
        if len(hand) > 3:
            raise BaccaratError(f"{side} holds {spelled(hand)}; a hand has at most 3 cards")
    left = without(shoe, chain(*shown))
    with located(name):
        found = _answers(asked, left, rules, held)
    if not found:
        raise BaccaratError(
            "no deal fits those cards; a third card needs a total that draws, and no natural"
        )
    return Distribution(found)


def counts_deals(asked: Expression, shoe: Shoe, shown: Hands = NO_CARDS) -> bool:
    """Whether the weights are real deals, which an infinite shoe or an average does not have."""
    left = without(shoe, chain(*shown))
    return not (shoe.infinite or any(unidentified(left, detail_needed(asked))))


@lru_cache(maxsize=1024)
def _answers(asked: Expression, shoe: Shoe, rules: Rules, held: Hands) -> dict[Expression, int]:
    coups = count_coups(shoe, rules, watch_for(asked, held), held)
    return weigh(asked, open_coups(asked, coups, held), shoe)


def why_not(bet: Bet, shoe: Shoe, rules: Rules) -> str:
    """Why the input cannot settle this bet, or "" if it can."""
    return _unsettled(question(bet), shoe, rules, bet.name)


def require_settled(bet: Bet, shoe: Shoe, rules: Rules) -> None:
    if reason := why_not(bet, shoe, rules):
        raise BaccaratError(reason)


def _require_answerable(asked: Expression, shoe: Shoe, rules: Rules, name: str) -> None:
    require_cards(shoe, longest_coup(rules))
    if reason := _unsettled(asked, shoe, rules, name):
        raise BaccaratError(reason)


def _unsettled(asked: Expression, shoe: Shoe, rules: Rules, name: str) -> str:
    needed = detail_needed(asked)
    if needed > detail_of(shoe):
        example = "T, J, Q and K apart (see `tens`)" if needed == Detail.RANK else "cards like 9h"
        return (
            f"{name} needs {needed.word}s, but the shoe is known only by "
            f"{detail_of(shoe).word}; give a shoe that counts {example}"
        )
    for side, printed in enumerate(printed_cards(rules)):
        for fact in card_facts(asked):
            if printed and Place(side, 0) in fact.covers and printed[0] not in fact.trait.of:
                return (
                    f"{name} needs the suit of the printed {printed[0]}; "
                    'give it one in the rules file, like first_card = "7H"'
                )
    return ""
