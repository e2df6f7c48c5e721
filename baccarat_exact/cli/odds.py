import click

from ..analysis.odds import odds
from ..game.rules import Hands
from ..game.shoe import Shoe
from ..present.layouts.odds import odds_document
from .bet_options import House, bet_option, house_options
from .output_options import Output, output_options
from .shoe_options import mid_coup_options, shoe_options


@click.command("odds")
@shoe_options()
@bet_option
@house_options
@mid_coup_options
@output_options()
def command(shoe: Shoe, names: tuple[str, ...], house: House, shown: Hands, output: Output) -> None:
    """Each bet's chances, expected value and house edge, for a stake of 1.

    \b
    Examples:
      baccarat-exact odds
      baccarat-exact odds --decks 6 --remove "5 5 K" --tie-pays 9
      baccarat-exact odds --player "4 K" --banker 3
      baccarat-exact odds --bet all -o odds.xlsx
    """
    bets = house.choose(names, shoe)
    found = odds(shoe, bets, rules=house.rules, player=shown[0], banker=shown[1])
    output.write(odds_document(found, shoe, house.rules, shown))
