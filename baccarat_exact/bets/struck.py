"""What a bet with multiplier cards asks of a coup, and the awards that each answer leads to."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Any

from ..quantities import over_one_denominator
from .bet import ANYTHING_ELSE, Award, Bet, awards, question
from .facts import copies_in
from .given import LEFT_OUT
from .line import MULTIPLYING
from .multipliers import product_chances
from .terms import Expression, term


def full_question(bet: Bet) -> Expression:
    """The bet's `question`, but a multiplied line answers with the `copies` of its cards too."""
    if not bet.multipliers:
        return question(bet)
    answers = [
        term("each", index, copies_in(MULTIPLYING[line.multiplied_by][0]))
        if line.multiplied_by
        else index
        for index, line in enumerate(bet.lines)
    ]
    return term("pick", question(bet), *answers, len(bet.lines))


def award_chances(bet: Bet, answer: Any) -> dict[Award, Fraction]:
    number, chances = answer, {Fraction(1): Fraction(1)}
    if bet.multipliers and isinstance(answer, tuple):
        number, chances = answer[0], product_chances(bet.multipliers, answer[1])
    line = (*bet.lines, ANYTHING_ELSE)[number]
    return {Award(number, line, times): chance for times, chance in chances.items()}


def award_weights(bet: Bet, answers: Mapping[Any, int]) -> tuple[int, ...]:
    weights = dict.fromkeys(awards(bet), Fraction(0))
    for answer in answers.keys() - {LEFT_OUT}:
        for award, chance in award_chances(bet, answer).items():
            weights[award] += answers[answer] * chance
    return over_one_denominator(list(weights.values()))[0]
