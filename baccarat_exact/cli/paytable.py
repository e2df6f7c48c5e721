import click

from ..analysis.paytable import paytable
from ..game.rules import Hands
from ..game.shoe import Shoe
from .bet_options import House, bet_options, given_option
from .output_options import Output, output_options
from .shoe_options import mid_coup_options, shoe_options


@click.command("paytable")
@shoe_options()
@bet_options
@mid_coup_options
@given_option
@output_options("lines", "summary")
def command(shoe: Shoe, house: House, shown: Hands, given: str | None, output: Output) -> None:
    """Show a bet's return table, with its hit frequency, return to player and variance.

    For a progressive bet, the output also gives the return from the fixed prizes, the return added
    as the jackpot meter rises, and the break-even meter. These figures do not need --meter. A bet
    with multiplier cards has a row for each multiplier.

    \b
    Examples:
      baccarat-exact paytable dragon-bonus-player
      baccarat-exact paytable lucky-6 --pays lucky-6:1=23 --decks 6
    """
    bet, (player, banker) = house.choose_one(shoe, needs_meter=False), shown
    output.write(paytable(bet, shoe, rules=house.rules, player=player, banker=banker, given=given))
