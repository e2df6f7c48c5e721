import click

from ..analysis.batch import batch
from ..files.batches import read_shoes
from ..files.table import Reading
from ..game.rules import longest_coup
from .bet_options import House, bet_options
from .console import counted
from .options import FILE
from .output_options import Output, fields_option, output_options
from .shoe_options import reading_options, tens_option


@click.command("batch")
@click.argument("file", type=FILE)
@tens_option
@reading_options
@bet_options
@fields_option
@output_options()
def command(
    file: str,
    tens: str | None,
    reading: Reading,
    house: House,
    fields: list[str] | None,
    output: Output,
) -> None:
    """Give the expected value of each bet, for each shoe in FILE.

    FILE has a row for each shoe and a column for each value, rank or card. Any other columns are
    copied to the output as labels. Alternatively, FILE has a column headed card, followed by a
    column for each shoe. CSV and JSON output can have any number of rows; the other formats are
    limited to 50,000.

    \b
    Examples:
      baccarat-exact batch examples/compositions.csv
      baccarat-exact batch examples/compositions.csv tie --fields all -o odds.csv
    """
    shoes = read_shoes(file, tens=tens, least=longest_coup(house.rules), **reading)
    found = batch(shoes, house.choose(shoes.first_shoe()), rules=house.rules)
    found.source = counted(found.source, "Shoes")
    output.write(found, fields)
