import click

from ..counting.peek import by_value, peek
from ..game.shoe import Shoe
from .bet_options import House, bet_options
from .options import option
from .output_options import Output, output_options
from .shoe_options import shoe_options, tens


@click.command("peek")
@option(
    "--see",
    required=True,
    metavar="POSITIONS",
    help="Which of the next six cards are known, like 1,3 or 1-4.",
)
@click.option(
    "--group",
    "groups",
    multiple=True,
    metavar="VALUES",
    help='The bettor knows only whether each card has one of these values, like "6 7 8 9". '
    "Repeat it for more groups.",
)
@shoe_options()
@bet_options
@output_options("summary", "bets", "cases")
def command(see: str, groups: tuple[str, ...], shoe: Shoe, house: House, output: Output) -> None:
    """Work out what a bettor gains by knowing cards before the deal, and which bet is best.

    Cards 1 and 3 go to Player, and cards 2 and 4 to Banker. Card 5 goes to the first hand that
    draws a third card. The bettor stakes 1 on the best bet, or sits out if no bet has an edge.

    \b
    Examples:
      baccarat-exact peek --see 1
      baccarat-exact peek --see 1,3 --group "6 7 8 9" --show cases
      baccarat-exact peek dragon-7 panda-8 --see 2
    """
    bets = house.choose(by_value(shoe))
    output.write(peek(see, shoe, bets, groups=groups, tens=tens(), rules=house.rules))
