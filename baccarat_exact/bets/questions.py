"""This module builds the expression that determines which paytable line a coup meets.

Such an expression is called a question. The module also checks that a shoe specifies any ranks or
suits that a question needs.
"""

from collections.abc import Mapping
from fractions import Fraction
from itertools import chain
from typing import Any

from ..engine.places import Place, placed
from ..errors import BaccaratError, located, quoted
from ..game.cards import Detail
from ..game.play import total
from ..game.rules import BANKER, NO_CARDS, PLAYER, Hands, Rules, printed_cards
from ..game.shoe import Shoe, detail_of, unidentified, without
from ..quantities import over_one_denominator
from .bet import ANYTHING_ELSE, Award, Bet, awards, question
from .conditions import check_condition
from .facts import by_totals, card_facts, copies_in, detail_needed, substitute_cards
from .line import MULTIPLYING
from .multipliers import product_chances, products
from .terms import Expression, Term, term

LEFT_OUT = -1
"""An expression made by `only_when` has this value in a coup that does not meet its condition."""
MAX_MULTIPLIED_PAYOUTS = 10_000


def only_when(given: str | None, question: Expression) -> Expression:
    """Restrict the expression `question` to the coups that meet the condition `given`.

    In all other coups, the returned expression evaluates to `LEFT_OUT`.
    """
    if given is None:
        return question
    with located("`given`"):
        return term("pick", check_condition(given, is_stored=False), LEFT_OUT, question)


def require_possible(given: str | None, answers: Mapping[Any, int]) -> None:
    """Raise an error if no coup can meet the condition `given`.

    `answers` is the distribution of an expression that `only_when` restricted to that condition.
    """
    if answers.keys() == {LEFT_OUT}:
        raise BaccaratError(
            f"`given`: {quoted(given)} cannot happen with this shoe and these cards; "
            "check the condition"
        )


def award_question(bet: Bet) -> Expression:
    """Return an expression that evaluates to the index of the paytable line that a coup meets.

    For a line with multipliers, the expression evaluates to (index, copies) instead. `copies`
    counts each distinct card that can multiply the win, so the hand Kh Kh 5s gives (1, 2).
    """
    if not bet.multipliers:
        return question(bet)
    answers: list[Expression] = list(range(len(bet.lines) + 1))
    payouts = 0
    for index, line in enumerate(bet.lines):
        if line.multiplied_by:
            place, cards = MULTIPLYING[line.multiplied_by]
            answers[index] = term("each", index, copies_in(place))
            payouts += len(products(bet.multipliers, cards))
    if payouts > MAX_MULTIPLIED_PAYOUTS:
        raise BaccaratError(
            f"the multipliers of {bet.name} make {payouts:,} payouts, and the limit is "
            f"{MAX_MULTIPLIED_PAYOUTS:,}; give it fewer multipliers, or multiply fewer lines"
        )
    return term("pick", question(bet), *answers)


def award_chances(bet: Bet, answer: Any) -> dict[Award, Fraction]:
    """Return the chance of each outcome (a paytable line and a multiplier) for one coup.

    `answer` is the value of the expression `award_question(bet)` in that coup.
    """
    index, chances = answer, {Fraction(1): Fraction(1)}
    if bet.multipliers and isinstance(answer, tuple):
        index, chances = answer[0], product_chances(bet.multipliers, answer[1])
    line = (*bet.lines, ANYTHING_ELSE)[index]
    return {Award(index, line, times): chance for times, chance in chances.items()}


def award_weights(bet: Bet, answers: Mapping[Any, int]) -> tuple[int, ...]:
    """Return an integer weight for each outcome in `awards(bet)`, proportional to its chance.

    `answers` maps each value of the expression `award_question(bet)` to its number of deals.
    """
    if not bet.multipliers:
        return tuple(answers.get(index, 0) for index in range(len(bet.lines) + 1))
    weights = dict.fromkeys(awards(bet), Fraction(0))
    for answer in answers.keys() - {LEFT_OUT}:
        for award, chance in award_chances(bet, answer).items():
            weights[award] += answers[answer] * chance
    return over_one_denominator(list(weights.values()))[0]


def line_paid(bet: Bet, hands: Hands) -> int | None:
    """Return the index of the paytable line that a finished coup meets.

    Return `len(bet.lines)` if the coup meets no line, or None if the result depends on a rank or
    suit that `hands` does not specify.
    """
    player, banker = hands
    answer = by_totals(question(bet), len(player), total(player), len(banker), total(banker))
    if isinstance(answer, Term):
        answer = substitute_cards(answer, placed(PLAYER, player) + placed(BANKER, banker))
    return answer if isinstance(answer, int) else None


def detail_of_bet(bet: Bet) -> Detail:
    """Return the level of card detail (value, rank or suit) needed to settle a bet."""
    return Detail.SUIT if bet.multipliers else detail_needed(question(bet))


def counts_deals(question: Expression, shoe: Shoe, shown: Hands = NO_CARDS) -> bool:
    """Return whether `distribution` gives actual numbers of deals for this expression and shoe.

    Its results are only relative weights if the shoe is infinite, or if the expression needs the
    ranks or suits of cards that were removed without being identified.
    """
    left = without(shoe, chain(*shown))
    return not (shoe.infinite or any(unidentified(left, detail_needed(question))))


def missing_detail_of_bet(bet: Bet, shoe: Shoe, rules: Rules) -> str:
    """Return an error message if a bet needs ranks or suits that the shoe or the rules omit.

    Return an empty string if nothing is missing.
    """
    return missing_detail(award_question(bet), shoe, rules, bet.name)


def require_detail(bet: Bet, shoe: Shoe, rules: Rules) -> None:
    """Refuse a bet that needs ranks or suits which the shoe or the rules do not give."""
    if reason := missing_detail_of_bet(bet, shoe, rules):
        raise BaccaratError(reason)


def missing_detail(question: Expression, shoe: Shoe, rules: Rules, name: str) -> str:
    """Return an error message if an expression needs ranks or suits that the shoe or rules omit.

    The message refers to the expression as `name`. Return an empty string if nothing is missing.
    """
    needed = detail_needed(question)
    if needed > detail_of(shoe):
        example = "T, J, Q and K apart (see `tens`)" if needed == Detail.RANK else "cards like 9h"
        return (
            f"{name} needs {needed.word}s, but the shoe is known only by "
            f"{detail_of(shoe).word}; give a shoe that counts {example}"
        )
    for side, printed in enumerate(printed_cards(rules)):
        for fact in card_facts(question):
            if printed and Place(side, 0) in fact.covers and printed[0] not in fact.trait.of:
                return (
                    f"{name} needs the suit of the printed {printed[0]}; "
                    'give it one in the rules file, like first_card = "7H"'
                )
    return ""
