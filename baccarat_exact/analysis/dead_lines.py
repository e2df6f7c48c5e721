"""The lines of a bet that no shoe can ever pay, which are nearly always a slip."""

from ..bets.catalogue import BetLike
from ..bets.needs import why_not
from ..bets.odds import count_ways
from ..game.rules import PUNTO_BANCO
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
    if shoe and not why_not(bet, shoe, rules) and all(count_ways(bet, shoe, rules)[:-1]):
        return []
    ways = count_ways(bet, Shoe.of_decks("inf"), rules)
    return [number for number, count in enumerate(ways[:-1], 1) if not count]
