"""From the answers to a bet's `full_question` to its awards, by way of the struck cards."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Any

from ..quantities import over_one_denominator
from .bet import ANYTHING_ELSE, Award, Bet, awards
from .given import LEFT_OUT
from .multipliers import product_chances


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
