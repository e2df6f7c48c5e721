import shlex
from typing import Any

import click

from ..game.procedure import Procedure
from ..game.shoe import Shoe
from ..pages.report.page import report
from ..pages.report.sections import SECTIONS
from .bet_options import House, bet_options
from .console import showing_progress
from .counting_options import level_option, procedure_options
from .options import option
from .output_options import digits_option, exact_option, open_page, path_option
from .shoe_options import shoe_options


@click.command("report")
@option("--author", default="", metavar="NAME", help="The author's name, to show on the page.")
@option("--game", default="", metavar="NAME", help="The game's name, which becomes the title.")
@option(
    "--sections",
    metavar="LIST",
    help=f"The sections to include, from {', '.join(SECTIONS)}.  [default: all of them]",
)
@shoe_options()
@bet_options
@level_option
@procedure_options
@path_option
@digits_option
@exact_option
def command(
    shoe: Shoe, house: House, procedure: Procedure, path: str | None, **options: Any
) -> None:
    """Write the mathematics of some bets as one HTML page, which a browser can print as a PDF.

    It needs Jinja and Matplotlib, which come with the report extra.

    \b
    Examples:
      baccarat-exact report dragon-7 banker -o report.html
    """
    stream = open_page(path)
    bets = house.choose(shoe)
    typed = shlex.join(["baccarat-exact", *click.get_current_context().meta["arguments"]])
    with showing_progress("Working") as progress:
        options |= {"rules": house.rules, **procedure._asdict()}
        page = report(bets, shoe, **options, command=typed, progress=progress)
    stream.write(page.encode(errors="replace"))
    stream.flush()
