import click

from ..counting.removal import removal
from ..game.shoe import Shoe
from .bet_options import House, complete_bet, house_options
from .console import showing_progress
from .output_options import Output, output_options
from .shoe_options import shoe_options


@click.command("removal")
@click.argument("name", metavar="BET...", nargs=-1, shell_complete=complete_bet)
@shoe_options()
@house_options
@output_options()
def command(name: tuple[str, ...], shoe: Shoe, house: House, output: Output) -> None:
    """The exact change in a bet's expected value when one card leaves the shoe.

    \b
    Examples:
      baccarat-exact removal dragon-7
      baccarat-exact removal banker player tie
      baccarat-exact removal lucky-6 --pays lucky-6:1=23 --exact
    """
    bets = house.choose(name, shoe) if name or house.own else [house.choose_one(None)]
    with showing_progress("Removing") as progress:
        found = removal(bets if bets[1:] else bets[0], shoe, rules=house.rules, progress=progress)
    output.write(found)
