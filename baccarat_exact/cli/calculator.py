import os

import click

from ..game.shoe import Shoe
from ..pages.calculator.page import calculator
from .bet_options import House, bet_options
from .console import showing_progress
from .output_options import open_page, path_option
from .shoe_options import shoe_options


@click.command("calculator")
@shoe_options()
@bet_options
@path_option
def command(shoe: Shoe, house: House, path: str | None) -> None:
    """Write a web page that updates the bets' exact odds as you enter the cards dealt.

    The page is a single file that needs no server or network, so it is easy to share.

    \b
    Examples:
      baccarat-exact calculator -o calculator.html
      baccarat-exact calculator banker dragon-7 --commission 4% -o table.html
    """
    stream = open_page(path)
    bets = house.choose(shoe)
    typed = click.get_current_context().params
    with showing_progress("Compiling") as progress:
        page = calculator(
            bets,
            shoe,
            rules=house.rules,
            # What came through a pipe has no name that a later command could use.
            bet_files=[file for file in typed["bet_file"] if os.path.isfile(file)],
            rules_file=typed["rules"] if os.path.isfile(typed["rules"] or "") else None,
            progress=progress,
        )
    stream.write(page.encode())
    stream.flush()
