from fractions import Fraction

import click

from ..analysis.price import price
from ..analysis.price_paytable import USUAL_LIMIT, USUAL_WITHIN, price_paytable
from ..errors import BaccaratError, note, quoted
from ..game.shoe import Shoe
from ..quantities import parse_count, parse_rate
from .bet_options import House, bet_argument, given_option, house_options
from .options import given as typed
from .options import option
from .output_options import Output, output_options
from .shoe_options import shoe_options


def _line(text: str) -> int | str:
    if text.strip().lower() == "all":
        return "all"
    if not any(map(str.isdigit, text)):
        raise BaccaratError(f"{quoted(text)} is no line; give a number from 1, or all")
    return parse_count(text)


@click.command("price")
@bet_argument
@option("--edge", required=True, parse=parse_rate, metavar="RATE", help="The house edge, like 5%.")
@option("--line", parse=_line, metavar="N|all", help="Which line, from 1, or the whole paytable.")
@option(
    "--within",
    default=USUAL_WITHIN,
    parse=parse_rate,
    metavar="RATE",
    help="How far a paytable's edge may be off.",
)
@option("--limit", default=USUAL_LIMIT, parse=parse_count, metavar="N", help="How many paytables.")
@shoe_options()
@house_options
@given_option
@output_options()
def command(
    name: str | None,
    edge: Fraction,
    line: int | str | None,
    within: Fraction,
    limit: int,
    shoe: Shoe,
    house: House,
    given: str | None,
    output: Output,
) -> None:
    """The exact payout that gives a house edge, and the whole numbers on either side.

    For a bet that pays commission it also gives the rate that has this edge. For a progressive it
    finds the meter, so --edge 0 gives the break-even meter. With --line all it lists whole
    paytables of round payouts, near the present ones and in their order.

    \b
    Examples:
      baccarat-exact price dragon-7 --edge 5%
      baccarat-exact price banker --edge 1%
      baccarat-exact price lucky-6 --line 1 --edge 10%
      baccarat-exact price lucky-6 --line all --edge 10%
      baccarat-exact price --bet-file examples/dragon-dragon.toml --edge 0
    """
    bet, rules = house.choose_one(name, shoe, needs_meter=False), house.rules
    if isinstance(line, str):
        output.write(
            price_paytable(bet, edge, shoe, within=within, limit=limit, rules=rules, given=given)
        )
    elif flags := typed("within", "limit"):
        raise BaccaratError(f"{flags[0]} is for whole paytables; add --line all, or leave it out")
    else:
        found = price(bet, edge, shoe, line=line, rules=rules, given=given)
        if found.meter is not None and typed("meter"):
            note("--meter changes nothing, as the meter is what is priced; --line prices a prize")
        output.write(found)
