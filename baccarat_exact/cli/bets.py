import click

from ..bets.files import definition
from ..bets.listing import Catalogue
from ..errors import BaccaratError
from .bet_options import House, bet_argument, bet_file_option
from .output_options import Output, output_options


@click.command("bets")
@bet_argument
@bet_file_option
@output_options()
def command(name: str | None, house: House, output: Output) -> None:
    """List the bets, or print the definition of one, ready to copy and edit.

    'help chance' lists the words of a condition. A line pays like "8 to 1", "9 for 1", "push", or
    for a progressive "10% of meter".

    \b
    Examples:
      baccarat-exact bets
      baccarat-exact bets lucky-6 -o my-bets.toml
    """
    if name is None:
        output.write(Catalogue(enumerate(house.choose(["all"], needs_meter=False))))
    elif output.format != "table":
        raise BaccaratError(
            "a definition is always TOML; leave out --format, or write to a .toml file"
        )
    else:
        output.stream.write(definition(house.choose_one(name, needs_meter=False)).encode())
        output.stream.flush()
