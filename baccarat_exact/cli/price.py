from typing import Any

import click

from ..analysis.price import price
from ..analysis.price_paytable import DEFAULT_LIMIT, DEFAULT_WITHIN
from ..game.shoe import Shoe
from ..quantities import parse_count
from .bet_options import House, bet_options, given_option
from .options import option
from .output_options import Output, output_options
from .shoe_options import shoe_options


@click.command("price")
@option("--edge", required=True, metavar="RATE", help="The house edge, like 5%.")
@option("--line", metavar="N|all", help="Which line, from 1, or the whole paytable.")
@option(
    "--within",
    metavar="RATE",
    help=f"How far a paytable's edge may be off.  [default: {DEFAULT_WITHIN}]",
)
@option(
    "--limit",
    parse=parse_count,
    metavar="N",
    help=f"How many paytables.  [default: {DEFAULT_LIMIT}]",
)
@shoe_options()
@bet_options
@given_option
@output_options()
def command(edge: str, shoe: Shoe, house: House, output: Output, **options: Any) -> None:
    """Find the exact payout for a given house edge, and simple payouts just above and below it.

    For a bet with a commission, the command also finds the commission rate that gives this edge.
    For a progressive bet it finds the jackpot meter, so --edge 0 gives the break-even meter.

    --line all lists complete paytables of round payouts. Each new payout is between half and double
    the bet's current payout, and a line that pays more than another still does so.

    \b
    Examples:
      baccarat-exact price dragon-7 --edge 5%
      baccarat-exact price banker --edge 1%
      baccarat-exact price lucky-6 --line 1 --edge 10%
      baccarat-exact price lucky-6 --line all --edge 10%
      baccarat-exact price --bet-file examples/dragon-dragon.toml --edge 0
    """
    bet = house.choose_one(shoe, needs_meter=False)
    output.write(price(bet, edge, shoe, rules=house.rules, meter=house.meter, **options))
