from typing import Any

import click

from ..errors import BaccaratError
from ..game.shoe import Shoe
from ..quantities import parse_count
from ..strategy.chemin import chemin
from ..strategy.game import BANKER_RULES, MODELS
from .console import showing_progress
from .options import choice, option
from .output_options import Output, output_options
from .shoe_options import shoe_options


@click.command("chemin")
@option(
    "--model",
    type=choice(*MODELS),
    default="totals",
    help="Who goes by his two cards, not only by his total.",
)
@option(
    "--banker-rule", type=choice(*BANKER_RULES), default="free", help="How much choice Banker has."
)
@option("--commission", default="2.5%", metavar="RATE", help="The house's share of wins.")
@option("--commission-on", type=choice("banker", "winner"), default="banker", help="Whose wins.")
@option("--draw-on-five", metavar="P", help="Player's habit, for Banker's best reply.")
@option("--bank", metavar="AMOUNT", help="The size of the bank at the start.")
@option("--stakes", metavar="A,B,...", help="Each seat's stake, or banco.")
@option(
    "--withdraw-after", parse=parse_count, metavar="WINS", help="Follow the bank to so many wins."
)
@option("--cover", metavar="AMOUNT", help="The most that is staked against it in a coup.")
@shoe_options(6)
@output_options("value", "strategy", "fives", "seats")
def command(shoe: Shoe, output: Output, **game: Any) -> None:
    """Optimal play in chemin de fer, and what it is worth.

    \b
    Examples:
      baccarat-exact chemin
      baccarat-exact chemin --model both-cards --commission 5%
      baccarat-exact chemin --draw-on-five 1/2 --bank 1000 --stakes 200,500,400
      baccarat-exact chemin --bank 1000 --withdraw-after 3
    """
    if output.show == "seats" and game["stakes"] is None:
        raise BaccaratError("there are no seats to show; give --bank and --stakes")
    with showing_progress("Solving") as progress:
        found = chemin(shoe, **game, progress=progress)
    output.write(found)
