"""This module builds polynomials that count the deals that meet each line of a paytable.

The variables of each polynomial are a shoe's card counts.
"""

from collections import defaultdict
from functools import lru_cache
from itertools import islice
from typing import NamedTuple, cast

from ..engine.coups import list_coups
from ..engine.multiset import ONE, Multiset, multiset_of
from ..engine.polynomial import Polynomial, add_to, combined
from ..game.cards import TEN_RANKS, Detail
from ..game.rules import NO_CARDS, Rules, printed_cards
from ..game.shoe import Shoe
from .bet import Bet, question
from .facts import asks_only_suits, detail_needed
from .questions import detail_of_bet, missing_detail_of_bet
from .refine import Branch, OpenCoup, alike_ranks, branches, open_coups, watch_for
from .terms import Expression

# Past either of these limits, a bet on suits is left to the recursion.
MAX_OPEN_COUPS = 15_000
MAX_WORK = 500_000
UNRANKED_FACTOR = 4
"""`MAX_OPEN_COUPS` and `MAX_WORK` are multiplied by this when T, J, Q and K are not told apart."""


class _LinesMet(NamedTuple):
    """This records how ranks and suits decide the paytable line of a coup whose values are known.

    It holds the most common line, and corrections for the ranks and suits that meet other lines.
    """

    commonest: int
    """This is the index of the paytable line that most choices of ranks and suits meet."""
    exceptions: dict[tuple[int, Multiset], int]
    """This maps (paytable line, change of cards) to a coefficient that corrects `commonest`.

    A change is a difference of multisets, such as two kings less two cards of value 0.
    """


def can_compile(bet: Bet, rules: Rules, unranked_tens: bool = False) -> bool:
    """Return whether a bet's odds can be written as polynomials of a practical size."""
    if detail_of_bet(bet) < Detail.SUIT:
        return True
    if bet.multipliers:
        return False
    return not missing_detail_of_bet(bet, Shoe.of_decks(1), rules) and bool(
        line_polynomials(bet, rules, unranked_tens)
    )


def line_polynomials(
    bet: Bet, rules: Rules, unranked_tens: bool = False
) -> list[Polynomial] | None:
    """Return a polynomial for each paytable line, which counts the deals that meet that line.

    The variables are a shoe's card counts. Return None if the polynomials would be too large. If
    `unranked_tens` is true, first try to shrink oversized polynomials by treating the T, J, Q and K
    of each suit as one kind of card.
    """
    asked = question(bet)
    found = _compile(asked, len(bet.lines), rules, name_tens=True)
    if found or not unranked_tens or printed_cards(rules) != NO_CARDS or not asks_only_suits(asked):
        return found
    tens_alike = len({alike_ranks(asked)[ten] for ten in TEN_RANKS}) == 1
    return _compile(asked, len(bet.lines), rules, name_tens=False) if tens_alike else None


@lru_cache(maxsize=64)
def _compile(
    asked: Expression, lines: int, rules: Rules, name_tens: bool
) -> list[Polynomial] | None:
    printed, factor = printed_cards(rules), 1 if name_tens else UNRANKED_FACTOR
    coups = open_coups(asked, list_coups(rules, watch_for(asked, printed)), printed)
    work, is_limited = 0, detail_needed(asked) == Detail.SUIT
    if is_limited:
        coups = iter(listed := list(islice(coups, factor * MAX_OPEN_COUPS + 1)))
        if len(listed) > factor * MAX_OPEN_COUPS:
            return None
    polynomials: list[Polynomial] = [{} for _ in range(lines)]
    memo: dict[OpenCoup, _LinesMet] = {}

    def lines_met(coup: OpenCoup) -> _LinesMet:
        nonlocal work
        if not coup.groups:
            return _LinesMet(cast(int, coup.rest), {})
        if coup not in memo:
            found = [(each, lines_met(each.then)) for each in branches(coup, name_tens)]
            memo[coup] = _combine_branches(coup, found, lost=lines)
            work += 1 + len(memo[coup].exceptions)
        return memo[coup]

    # Where ranks or suits decide, a coup goes to its commonest line and the exceptions are then
    # moved: two ten-valued cards lose Player Pair, except for TT, JJ, QQ and KK.
    for coup, deals in coups:
        commonest, exceptions = lines_met(coup)
        for (line, change), times in [((commonest, 0), 1), *exceptions.items()]:
            if line < lines:  # The coups that meet no line are all the others.
                terms = {gone + change: n for gone, n in deals.items()} if change else deals
                add_to(polynomials[line], terms, times)
        if is_limited and work > factor * MAX_WORK:
            return None
    return [combined([(1, each)]) for each in polynomials]


def _combine_branches(
    coup: OpenCoup, found: list[tuple[Branch, _LinesMet]], lost: int
) -> _LinesMet:
    """Merge the results for each choice of ranks or suits for a coup's first group of cards.

    `found` pairs each choice with the paytable lines that it meets. The merged result holds the
    most common line and the exceptions. `lost` is the line index that represents a loss, for which
    no exceptions are kept.
    """
    votes = [met.commonest for _, met in found]
    # A tie goes to the later line, since later lines are usually met more often.
    commonest = max(set(votes), key=lambda line: (votes.count(line), line))
    card, places = coup.groups[0]
    exceptions: dict[tuple[int, Multiset], int] = defaultdict(int)
    for branch, met in found:
        if met == (commonest, {}):
            continue
        change = multiset_of(branch.cards) - ONE[card] * len(places)
        if met.commonest != commonest:
            exceptions[met.commonest, change] += branch.orders
            exceptions[commonest, change] -= branch.orders
        for (line, further), coefficient in met.exceptions.items():
            exceptions[line, change + further] += branch.orders * coefficient
    return _LinesMet(commonest, {key: n for key, n in exceptions.items() if key[0] != lost})
