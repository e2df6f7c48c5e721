import click

from ..counting.removal import removal
from ..game.shoe import Shoe
from .bet_options import House, bet_options
from .console import showing_progress
from .output_options import Output, output_options
from .shoe_options import shoe_options


@click.command("removal")
@shoe_options()
@bet_options
@output_options(chart=True)
def command(shoe: Shoe, house: House, output: Output) -> None:
    """Give the exact change in a bet's expected value when one card leaves the shoe.

    \b
    Examples:
      baccarat-exact removal dragon-7
      baccarat-exact removal banker player tie --chart removal.png
      baccarat-exact removal lucky-6 --pays lucky-6:1=23 --exact
    """
    bets = house.choose(shoe, default=())
    with showing_progress("Removing") as progress:
        found = removal(bets if bets[1:] else bets[0], shoe, rules=house.rules, progress=progress)
    output.write(found)
