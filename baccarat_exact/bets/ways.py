"""The deals that meet each line of a bet, on any shoe.

Suits would multiply a million deals into 52 ** 6, so cards are told apart only as far as the
bet asks. The engine deals values. Coups that leave the same question open about the same cards
are merged, and only then are those cards given ranks, and after that suits.
"""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache, lru_cache, partial
from typing import Any, NamedTuple

from ..engine.coups import Hand, Watch, count_coups
from ..engine.distribution import Distribution
from ..errors import BaccaratError, located
from ..game.cards import BY_VALUE, Detail, spelled
from ..game.play import total
from ..game.rules import (
    BANKER,
    NO_CARDS,
    PLAYER,
    SIDE_NAMES,
    SIDES,
    Hands,
    Rules,
    longest_coup,
    nobody_draws,
    printed_cards,
)
from ..game.shoe import Shoe, detail_of, require_cards, unidentified, without
from .bet import Bet, question
from .refine import (
    MAX_WIDE_STATES,
    UNNAMED,
    Open,
    Watched,
    deal_ranks,
    deal_suits,
    is_wide,
    still_watched,
    too_general,
)
from .terms import (
    SIZE,
    TOTAL,
    Expression,
    Term,
    detail_needed,
    facts_of,
    patterns_of,
    positions_of,
    tell,
    tell_card,
    tell_patterns,
    term,
)


class Ways(NamedTuple):
    """Whole-number weights of a bet's lines, the last being the coups that meet none."""

    lines: tuple[int, ...]
    are_deals: bool
    """Whether they count real deals, which an infinite shoe or an average does not have."""


def count_ways(bet: Bet, shoe: Shoe, rules: Rules, shown: Hands = NO_CARDS) -> Ways:
    """`shown` holds the cards that each hand is known to begin with, taken from this shoe."""
    require_cards(shoe, longest_coup(rules))
    if reason := why_not(bet, shoe, rules):
        raise BaccaratError(reason)
    printed = printed_cards(rules)
    held = printed[PLAYER] + shown[PLAYER], printed[BANKER] + shown[BANKER]
    for side, name in enumerate(SIDE_NAMES):
        if len(held[side]) > 3:
            raise BaccaratError(f"{name} holds {spelled(held[side])}; a hand has at most 3 cards")
    left = without(shoe, shown[PLAYER] + shown[BANKER])
    asked = question(bet)
    with located(bet.name):
        answers, scale = _answers(asked, left, rules, held)
    if not answers:
        raise BaccaratError(
            "no deal fits those cards; a third card needs a total that draws, and no natural"
        )
    ways = [answers.get(index, 0) for index in range(len(bet.lines) + 1)]
    if shoe.infinite or any(unidentified(left, detail_needed(asked))):
        return Ways(tuple(ways), False)
    return Ways(tuple(each // scale for each in ways), True)


def joint(bets: Sequence[Bet], shoe: Shoe, rules: Rules) -> Distribution[tuple[int, ...]]:
    """The line that each bet meets in one and the same coup."""
    for bet in bets:
        count_ways(bet, shoe, rules)
    asked = term("each", *map(question, bets))
    answers: Any = _answers(asked, shoe, rules, printed_cards(rules))[0]
    return Distribution(answers)


def why_not(bet: Bet, shoe: Shoe, rules: Rules) -> str:
    """Why the input cannot settle this bet, or "" if it can."""
    asked = question(bet)
    needed = detail_needed(asked)
    if needed > detail_of(shoe):
        example = "T, J, Q and K apart (see --tens)" if needed == Detail.RANK else "cards like 9h"
        return (
            f"{bet.name} needs {needed.word}s, but the shoe is known only by "
            f"{detail_of(shoe).word}; give a shoe that counts {example}"
        )
    for side, printed in enumerate(printed_cards(rules)):
        for fact in facts_of(asked):
            if printed and fact.position in (None, (side, 0)) and fact.detail > printed[0].detail:
                return (
                    f"{bet.name} needs the {fact.detail.word} of the printed {printed[0]}; "
                    'give it one in the rules file, like first_card = "7H"'
                )
    return ""


@lru_cache(maxsize=1024)
def _answers(
    asked: Expression, shoe: Shoe, rules: Rules, held: Hands
) -> tuple[dict[int, int], int]:
    """The number of deals that give each answer, all multiplied by the scale beside them."""
    states, scale = deal_values(asked, shoe, rules, held), 1
    if detail_needed(asked) >= Detail.RANK:
        states, scale = deal_ranks(states, shoe)
    if detail_needed(asked) == Detail.SUIT:
        states, finer = deal_suits(states, shoe, is_wide(asked))
        scale *= finer
    return {answer: ways for (answer, _), ways in states.items() if ways}, scale


def deal_values(
    asked: Expression, shoe: Shoe, rules: Rules, held: Hands, keep_all: bool = False
) -> Open:
    """Deal by value. Unless `keep_all`, a coup keeps only the cards that are still in question."""
    known = {(side, index): card for side in SIDES for index, card in enumerate(held[side])}
    for position, card in known.items():
        asked = tell_card(asked, position, card)
    positions, has_patterns = positions_of(asked), bool(patterns_of(asked))
    only_openings = all(fact.position and fact.position[1] < 2 for fact in facts_of(asked))
    if only_openings and max(map(len, held)) < 3:
        rules = nobody_draws(rules)
    watch = Watch(positions, has_patterns or keep_all)
    coups = count_coups(shoe.values, shoe.infinite, rules, watch, held)

    @cache
    def tell_hand(rest: Expression, side: int, hand: Hand) -> Expression:
        rest = tell(tell(rest, SIZE[side], len(hand.values)), TOTAL[side], hand.total)
        for index, value in enumerate(hand.values):
            if value is not None:
                rest = tell_card(rest, (side, index), BY_VALUE[value])
        return rest if len(hand.values) == 3 else tell_card(rest, (side, 2), None)

    @cache
    def tell_values(rest: Expression, drawn: tuple[int, ...]) -> Expression:
        cards = [card for card, _ in unnamed(drawn)]
        return tell_patterns(rest, patterns_of(rest, Detail.VALUE), cards)

    @cache
    def unnamed(drawn: tuple[int, ...]) -> Watched:
        cards = [*known.values(), *(BY_VALUE[value] for value in drawn)]
        return tuple((card, UNNAMED) for card in sorted(cards))

    def watched(rest: Expression, hands: tuple[Hand, Hand], drawn: tuple[int, ...]) -> Watched:
        named, everything = needs(rest)
        if not named:
            return unnamed(drawn)
        cards = [(BY_VALUE[hands[at[0]].values[at[1]] or 0], at) for at in named - known.keys()]
        if everything:
            others = list(drawn)
            for card, _ in cards:
                others.remove(card.value)
            cards += [(BY_VALUE[value], UNNAMED) for value in others]
        for at, card in known.items():
            if everything or at in named:
                cards.append((card, at if at in named else UNNAMED))
        return tuple(sorted(cards))

    needs, wide = cache(partial(still_watched, keep_all=keep_all)), is_wide(asked)
    states: Open = defaultdict(int)
    for (player, banker, drawn), ways in coups.items():
        rest = tell_hand(tell_hand(asked, PLAYER, player), BANKER, banker)
        if has_patterns and isinstance(rest, Term):
            rest = tell_values(rest, drawn)
        is_open = keep_all or isinstance(rest, Term)
        states[rest, watched(rest, (player, banker), drawn) if is_open else ()] += ways
        if wide and len(states) > MAX_WIDE_STATES:
            raise too_general()
    return states


def line_paid(bet: Bet, hands: Hands) -> int | None:
    """The answer to a bet's question for one finished coup, unless its cards say too little."""
    rest = question(bet)
    for side, hand in enumerate(hands):
        rest = tell(tell(rest, SIZE[side], len(hand)), TOTAL[side], total(hand))
        for index in range(3):
            rest = tell_card(rest, (side, index), hand[index] if index < len(hand) else None)
    cards = [*hands[PLAYER], *hands[BANKER]]
    known = min(card.detail for card in cards)
    rest = tell_patterns(rest, [each for each in patterns_of(rest) if each.detail <= known], cards)
    return None if isinstance(rest, Term) else int(rest)
