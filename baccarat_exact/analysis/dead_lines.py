"""The lines of a bet that no shoe can ever pay, which are nearly always a slip."""

from ..bets.arguments import checked
from ..bets.catalogue import BetLike, find_bet
from ..bets.ways import count_ways, why_not
from ..game.rules import PUNTO_BANCO, Rules
from ..game.shoe import Shoe


@checked
def dead_lines(bet: BetLike, shoe: Shoe | None = None, *, rules: Rules = PUNTO_BANCO) -> list[int]:
    """The numbers of the lines that are impossible, or whose coups an earlier line takes.

    `shoe` never changes the answer. One that is to be counted anyway may save a second count.
    """
    bet = find_bet(bet)
    if shoe and not why_not(bet, shoe, rules) and all(count_ways(bet, shoe, rules).lines[:-1]):
        return []
    ways = count_ways(bet, Shoe.of_decks("inf"), rules).lines
    return [number for number, count in enumerate(ways[:-1], 1) if not count]
