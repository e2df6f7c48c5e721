import click

from ..analysis.odds import odds, paytable
from ..game.rules import Hands
from ..game.shoe import Shoe
from ..present.layouts.odds import paytable_document
from .bet_options import House, bet_argument, house_options
from .output_options import Output, output_options
from .shoe_options import mid_coup_options, shoe_options


@click.command("paytable")
@bet_argument
@shoe_options()
@house_options
@mid_coup_options
@output_options("lines", "summary")
def command(name: str | None, shoe: Shoe, house: House, shown: Hands, output: Output) -> None:
    """A bet's return table, with true odds, hit frequency and standard deviation.

    \b
    Examples:
      baccarat-exact paytable dragon-bonus-player
      baccarat-exact paytable lucky-6 --pays lucky-6:1=23 --decks 6
    """
    bet, (player, banker) = house.choose_one(name, shoe), shown
    rows = paytable(bet, shoe, rules=house.rules, player=player, banker=banker)
    found = odds(shoe, bet, rules=house.rules, player=player, banker=banker)[bet.name]
    output.write(paytable_document(rows, found, shoe, house.rules, shown))
