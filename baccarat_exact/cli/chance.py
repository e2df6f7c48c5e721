import click

from ..analysis.chance import chance
from ..game.rules import Hands, Rules
from ..game.shoe import Shoe
from .bet_options import given_option, rules_option
from .output_options import Output, output_options
from .shoe_options import mid_coup_options, shoe_options


@click.command("chance")
@click.argument("condition")
@given_option
@shoe_options()
@rules_option
@mid_coup_options
@output_options()
def command(
    condition: str, given: str | None, shoe: Shoe, rules: Rules, shown: Hands, output: Output
) -> None:
    """The probability that a coup meets CONDITION, and its combinations.

    Conditions are written as in a bet file, and joined with and, or and not. Banker has the same
    words as Player. Without a hand in front, the last four look at all the cards of the coup,
    and with opening in front, at its first four.

    \b
    tie, player.wins, player.natural    the result
    player.total, .size, margin         final total; cards; gap between totals
    player.pair, player.suited          the first two cards share a rank; a suit
    player.cards[0].rank == "K"         or < "K"; also .value, .suit and .color
    player.most(suit) == 3              a flush: three cards of one suit
    player.straight == 3                three ranks in a row, ace high or low
    player.count(card.value == 0)       how many cards pass a test
    player.sets(rank, 2)                how many ranks come at least twice

    \b
    Examples:
      baccarat-exact chance "player.natural and banker.natural"
      baccarat-exact chance "banker.wins and margin == 1" --given "player.size == 3"
      baccarat-exact chance "banker.size == 3" --player "4 K" --banker 3
    """
    found = chance(condition, shoe, given=given, rules=rules, player=shown[0], banker=shown[1])
    output.write(found)
