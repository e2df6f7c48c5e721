"""The lines of a bet that no shoe can ever pay, which are nearly always a slip."""

from ..bets.bet import question
from ..bets.catalogue import BetLike
from ..bets.needs import why_not
from ..bets.odds import distribution
from ..game.rules import NO_CARDS, PUNTO_BANCO
from ..game.shoe import Shoe
from ..inputs import Decks, RulesLike, ShoeLike, as_bet, as_rules, as_shoe


def dead_lines(
    bet: BetLike,
    shoe: ShoeLike | None = None,
    *,
    decks: Decks = None,
    rules: RulesLike = PUNTO_BANCO,
) -> list[int]:
    """The numbers of the lines that are impossible, or whose coups an earlier line takes.

    `shoe` never changes the answer. One that is to be counted anyway may save a second count.
    """
    shoe = None if shoe is None and decks is None else as_shoe(shoe, decks)
    rules = as_rules(rules)
    bet = as_bet(bet)

    def never_met(shoe: Shoe) -> list[int]:
        found = distribution(question(bet), shoe, rules, NO_CARDS, bet.name)
        return [index + 1 for index in range(len(bet.lines)) if not found[index]]

    if shoe and not why_not(bet, shoe, rules) and not never_met(shoe):
        return []
    return never_met(Shoe.of_decks("inf"))
