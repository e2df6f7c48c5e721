"""A bet compiled once, for every shoe: one polynomial for each line."""

from collections import defaultdict
from functools import lru_cache
from math import prod

from ..engine.coups import orderings
from ..engine.polynomial import Polynomial, combined, padded
from ..game.cards import Detail, kind_of
from ..game.rules import Rules, longest_coup, printed_cards
from ..game.shoe import Shoe, pool
from ..quantities import over_one_denominator
from .bet import Bet, gains, question
from .refine import deal_ranks
from .terms import Expression, detail_needed
from .ways import deal_values


def detail_of_bet(bet: Bet) -> Detail:
    return detail_needed(question(bet))


def line_polynomials(bet: Bet, rules: Rules, detail: Detail) -> list[Polynomial]:
    """The deals that meet each line, and last those that meet none, in counts at this detail."""
    found = _compile(question(bet), rules, detail)
    return [found.get(answer, {}) for answer in range(len(bet.lines) + 1)]


def gain_polynomial(
    bet: Bet, rules: Rules, detail: Detail, power: int = 1
) -> tuple[Polynomial, int]:
    """The sum over all deals of the gain to this power, times the scale that makes it whole."""
    weights, scale = over_one_denominator([gain**power for gain in gains(bet)])
    return combined(zip(weights, line_polynomials(bet, rules, detail), strict=True)), scale


@lru_cache(maxsize=64)
def _compile(asked: Expression, rules: Rules, detail: Detail) -> dict[int, Polynomial]:
    # With replacement a coup's weight is its coefficient times plain powers of the counts,
    # so the same recursion gives the coefficients once those powers are divided out.
    shoe, printed, degree = Shoe.of_decks("inf"), printed_cards(rules), longest_coup(rules)
    states, scale = deal_values(asked, shoe, rules, printed, keep_all=True), 1
    if detail == Detail.RANK:
        states, scale = deal_ranks(states, shoe, keep_all=True)
    counts = pool(shoe, detail)
    polynomials: dict[int, Polynomial] = defaultdict(lambda: defaultdict(int))
    for (answer, cards), ways in states.items():
        kinds = sorted(kind_of(card, detail) for card, _ in cards)
        for card in (*printed[0], *printed[1]):
            kinds.remove(kind_of(card, detail))
        powers = prod(counts[kind] for kind in kinds)
        unused = orderings(sum(counts), degree - len(kinds), infinite=True)
        polynomials[answer][tuple(kinds)] += ways // (scale * powers * unused)
    return {answer: padded(each, len(counts), degree) for answer, each in polynomials.items()}
