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
    help="Who may use his two cards to decide, and not only their total: nobody, Banker or both.",
)
@option(
    "--banker-rule",
    type=choice(*BANKER_RULES),
    default="free",
    help="When Banker may choose: always (free), on 3 against a 9 and 5 against a 4 (modern), "
    "on 5 (like-player), or never (tableau).",
)
@option("--commission", default="2.5%", metavar="RATE", help="The house's share of a win.")
@option(
    "--commission-on",
    type=choice("banker", "winner"),
    default="banker",
    help="Whether commission is taken from Banker's wins only, or from either side's.",
)
@option(
    "--draw-on-five",
    metavar="CHANCE",
    help="Fix how often Player draws on 5, like 1/2, and find Banker's best reply.",
)
@option("--bank", metavar="AMOUNT", help="The money in the bank, for --stakes or --withdraw-after.")
@option(
    "--stakes",
    metavar="A,B,...",
    help="What each punter stakes, in seat order. The word banco stakes the whole bank.",
)
@option(
    "--withdraw-after",
    parse=parse_count,
    metavar="WINS",
    help="Follow the bank until it has won this many coups, or has no money left.",
)
@option(
    "--cover",
    metavar="AMOUNT",
    help="With --withdraw-after, the most that is staked in a coup.  [default: the whole bank]",
)
@shoe_options(6)
@output_options("value", "strategy", "fives", "seats")
def command(shoe: Shoe, output: Output, **game: Any) -> None:
    """Find the best play for each side in chemin de fer, and its expected value.

    In this game one gambler holds the bank against the others, who are called punters. Player may
    draw or stand on 5, and Banker chooses after he has seen Player's third card.

    \b
    Examples:
      baccarat-exact chemin
      baccarat-exact chemin --model both-cards --commission 5%
      baccarat-exact chemin --draw-on-five 1/2 --bank 1000 --stakes 200,500,400
      baccarat-exact chemin --bank 1000 --withdraw-after 3
    """
    if output.show == "seats" and game["stakes"] is None:
        raise BaccaratError("--show seats lists the punters' stakes; give --bank and --stakes")
    with showing_progress("Solving") as progress:
        found = chemin(shoe, **game, progress=progress)
    output.write(found)
