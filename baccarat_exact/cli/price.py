from fractions import Fraction

import click

from ..analysis.price import price
from ..game.shoe import Shoe
from ..present.layouts.odds import price_document
from ..quantities import parse_rate
from .bet_options import House, bet_argument, house_options, line_option
from .options import option
from .output_options import Output, output_options
from .shoe_options import shoe_options


@click.command("price")
@bet_argument
@option("--edge", required=True, parse=parse_rate, metavar="RATE", help="The house edge, like 5%.")
@line_option
@shoe_options()
@house_options
@output_options()
def command(
    name: str | None, edge: Fraction, line: int | None, shoe: Shoe, house: House, output: Output
) -> None:
    """The exact payout that gives a house edge, and the whole numbers on either side.

    \b
    Examples:
      baccarat-exact price dragon-7 --edge 5%
      baccarat-exact price lucky-6 --line 1 --edge 10%
    """
    bet = house.choose_one(name, shoe)
    found = price(bet, edge, shoe, line=line, rules=house.rules)
    output.write(price_document(bet, found, shoe, house.rules))
