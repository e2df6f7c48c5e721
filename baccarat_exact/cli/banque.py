from typing import Any

import click

from ..game.shoe import Shoe
from ..strategy.banque import NATURAL_RULES, SOLUTIONS, banque
from ..strategy.game import MODELS
from .console import showing_progress
from .options import choice, option
from .output_options import Output, output_options
from .shoe_options import shoe_options


@click.command("banque")
@option(
    "--model",
    type=choice(*MODELS[:2]),
    default="totals",
    help="Whether Banker goes by his two cards.",
)
@option("--split", default="1/2", metavar="SHARE", help="The first hand's share of the stakes.")
@option(
    "--natural-rule",
    type=choice(*NATURAL_RULES),
    default="tableau",
    help="What binds Banker after a lone natural.",
)
@option(
    "--solution",
    type=choice(*SOLUTIONS),
    help="Whether the Players share a coin.",
)
@option("--draw-on-five", metavar="P1,P2", help="The Players' habits, for Banker's best reply.")
@shoe_options(6)
@output_options("value", "strategy", "plans", "results")
def command(shoe: Shoe, output: Output, **game: Any) -> None:
    """Optimal play in baccarat banque (a deux tableaux), and what it is worth.

    \b
    Examples:
      baccarat-exact banque
      baccarat-exact banque --solution nash --decks inf
      baccarat-exact banque --split 1/3 --show strategy -o strategy.csv
    """
    with showing_progress("Solving") as progress:
        found = banque(shoe, **game, progress=progress)
    output.write(found)
