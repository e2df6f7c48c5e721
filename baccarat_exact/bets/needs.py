"""What a question needs to know of the shoe, and why a shoe cannot answer it."""

from itertools import chain

from ..engine.places import Place
from ..errors import BaccaratError
from ..game.cards import Detail
from ..game.rules import NO_CARDS, Hands, Rules, printed_cards
from ..game.shoe import Shoe, detail_of, unidentified, without
from .bet import Bet
from .facts import card_facts, detail_needed
from .struck import full_question
from .terms import Expression


def detail_of_bet(bet: Bet) -> Detail:
    return detail_needed(full_question(bet))


def counts_deals(asked: Expression, shoe: Shoe, shown: Hands = NO_CARDS) -> bool:
    """Whether the weights are real deals, which an infinite shoe or an average does not have."""
    left = without(shoe, chain(*shown))
    return not (shoe.infinite or any(unidentified(left, detail_needed(asked))))


def why_not(bet: Bet, shoe: Shoe, rules: Rules) -> str:
    """Why the input cannot settle this bet, or "" if it can."""
    return unsettled(full_question(bet), shoe, rules, bet.name)


def require_settled(bet: Bet, shoe: Shoe, rules: Rules) -> None:
    if reason := why_not(bet, shoe, rules):
        raise BaccaratError(reason)


def unsettled(asked: Expression, shoe: Shoe, rules: Rules, name: str) -> str:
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
