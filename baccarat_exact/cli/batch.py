import click

from ..analysis.batch import batch
from ..files.compositions import read_shoes
from ..game.rules import longest_coup
from .bet_options import House, bet_option, house_options
from .console import counted
from .options import FILE
from .output_options import Output, fields_option, output_options
from .shoe_options import sheet_option, tens_option


@click.command("batch")
@click.argument("file", type=FILE)
@tens_option
@sheet_option
@bet_option
@house_options
@fields_option
@output_options()
def command(
    file: str,
    tens: str | None,
    sheet: str | None,
    names: tuple[str, ...],
    house: House,
    fields: list[str] | None,
    output: Output,
) -> None:
    """The expected value of each bet, for each composition in FILE.

    FILE has a row for each shoe and a column for each value, rank or card. Its other columns are
    carried through as labels. CSV and JSON have no limit on rows; the other formats take 50,000.

    \b
    Examples:
      baccarat-exact batch examples/compositions.csv
      baccarat-exact batch examples/compositions.csv --fields all -o odds.csv
    """
    rows = read_shoes(file, tens=tens, least=longest_coup(house.rules), sheet=sheet)
    found = batch(rows, house.choose(names, rows.first()[1]), rules=house.rules)
    found.source = counted(found.source, "Rows")
    output.write(found, fields)
