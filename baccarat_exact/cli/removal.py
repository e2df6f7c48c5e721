import click

from ..counting.removal import removal
from ..game.shoe import Shoe
from .bet_options import House, bet_argument, house_options
from .console import showing_progress
from .output_options import Output, output_options
from .shoe_options import shoe_options


@click.command("removal")
@bet_argument
@shoe_options()
@house_options
@output_options()
def command(name: str | None, shoe: Shoe, house: House, output: Output) -> None:
    """The exact change in a bet's expected value when one card leaves the shoe.

    \b
    Examples:
      baccarat-exact removal dragon-7
      baccarat-exact removal lucky-6 --pays lucky-6:1=23 --exact
    """
    bet = house.choose_one(name, shoe)
    with showing_progress("Removing") as progress:
        found = removal(bet, shoe, rules=house.rules, progress=progress)
    output.write(found)
