import click

from ..analysis.paytable import paytable
from ..game.rules import Hands
from ..game.shoe import Shoe
from .bet_options import House, bet_argument, given_option, house_options
from .output_options import Output, output_options
from .shoe_options import mid_coup_options, shoe_options


@click.command("paytable")
@bet_argument
@shoe_options()
@house_options
@mid_coup_options
@given_option
@output_options("lines", "summary")
def command(
    name: str | None, shoe: Shoe, house: House, shown: Hands, given: str | None, output: Output
) -> None:
    """A bet's return table, with its hit frequency, return to player and variance.

    For a progressive it also gives the return of the fixed prizes, the return for each step of
    the meter and the break-even meter. These need no --meter. A bet with multiplier cards has a
    row for each multiplier.

    \b
    Examples:
      baccarat-exact paytable dragon-bonus-player
      baccarat-exact paytable lucky-6 --pays lucky-6:1=23 --decks 6
    """
    bet, (player, banker) = house.choose_one(name, shoe, needs_meter=False), shown
    output.write(paytable(bet, shoe, rules=house.rules, player=player, banker=banker, given=given))
