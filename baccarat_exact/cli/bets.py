import click

from ..analysis.listing import Catalogue, definition
from .bet_options import House, bet_options
from .output_options import Output, output_options


@click.command("bets")
@bet_options
@output_options(toml=True)
def command(house: House, output: Output) -> None:
    """List the bets, or print the definitions of the named ones, ready to copy and edit.

    A definition includes any change made by --pays, --commission or --meter. Run 'help chance' for
    the syntax of winning conditions. A payout is written like "8 to 1", "9 for 1" or "push", or
    like "10% of meter" for a progressive jackpot.

    \b
    Examples:
      baccarat-exact bets
      baccarat-exact bets lucky-6 --pays lucky-6:1=23 -o my-bets.toml
    """
    bets = house.choose(needs_meter=False, default=["all"])
    if house.names or output.format == "toml":
        output.write_toml(definition(bets))
    else:
        output.write(Catalogue(enumerate(bets)))
