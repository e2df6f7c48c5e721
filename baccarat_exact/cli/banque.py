from typing import Any

import click

from ..errors import BaccaratError
from ..game.shoe import Shoe
from ..strategy.banque import NATURAL_RULES, SOLUTIONS, banque
from ..strategy.game import MODELS
from .console import showing_progress
from .options import choice, given, option
from .output_options import Output, output_options
from .shoe_options import shoe_options


@click.command("banque")
@option(
    "--model",
    type=choice(*MODELS[:2]),
    default="totals",
    help="Whether Banker decides by his total alone, or may use his two cards.",
)
@option(
    "--split",
    default="1/2",
    metavar="SHARE",
    help="The share of the stakes that is on the first hand.",
)
@option(
    "--natural-rule",
    type=choice(*NATURAL_RULES),
    default="tableau",
    help="How Banker plays when just one hand has a natural: by the rules of punto banco "
    "(tableau), with a choice only on 5 (like-player), or as he likes (free).",
)
@option(
    "--solution",
    type=choice(*SOLUTIONS),
    default="correlated",
    help="Whether the Players coordinate their choices (correlated), or each plays for his own "
    "hand (nash).",
)
@option(
    "--draw-on-five",
    metavar="P1,P2",
    help="Fix how often each Player draws on 5, like 1,1/2, and find Banker's best reply.",
)
@shoe_options(6)
@output_options("value", "strategy", "plans", "results")
def command(shoe: Shoe, output: Output, **game: Any) -> None:
    """Find the best play for each side in baccarat banque, and its expected value.

    In this game one Banker hand meets two Player hands. Each Player may draw or stand on 5, and
    Banker chooses after he has seen their third cards.

    \b
    Examples:
      baccarat-exact banque
      baccarat-exact banque --solution nash --decks inf
      baccarat-exact banque --split 1/3 --show strategy -o strategy.csv
    """
    if len(given("solution", "draw_on_five")) > 1:
        raise BaccaratError("--draw-on-five and --solution each set the Players' play; keep one")
    with showing_progress("Solving") as progress:
        found = banque(shoe, **game, progress=progress)
    output.write(found)
