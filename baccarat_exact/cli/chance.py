import click

from ..analysis.chance import chance
from ..game.rules import Hands, Rules
from ..game.shoe import Shoe
from .bet_options import rules_option
from .options import option
from .output_options import Output, output_options
from .shoe_options import mid_coup_options, shoe_options


@click.command("chance")
@click.argument("condition")
@option("--given", metavar="CONDITION", help="Count only the coups that meet this one.")
@shoe_options()
@rules_option
@mid_coup_options
@output_options()
def command(
    condition: str, given: str | None, shoe: Shoe, rules: Rules, shown: Hands, output: Output
) -> None:
    """The probability that a coup meets CONDITION, and its combinations.

    Conditions are written as in a bet file; 'baccarat-exact bets NAME' prints examples.

    \b
    Examples:
      baccarat-exact chance "player.natural and banker.natural"
      baccarat-exact chance "banker.wins and margin == 1" --given "player.size == 3"
      baccarat-exact chance "banker.size == 3" --player "4 K" --banker 3
    """
    found = chance(condition, shoe, given=given, rules=rules, player=shown[0], banker=shown[1])
    output.write(found)
