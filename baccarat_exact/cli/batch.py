from itertools import chain, tee
from operator import itemgetter

import click

from ..analysis.batch import batch
from ..files.compositions import read_shoes
from ..files.text import name_of
from ..game.rules import longest_coup
from ..present.layouts.batch import batch_document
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
    fields: list[str],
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
    labels, shoe = first = next(rows)
    bets = house.choose(names, shoe)
    labelled, ahead = tee(chain([first], rows))
    found = zip(labelled, batch(map(itemgetter(1), ahead), bets, rules=house.rules), strict=True)
    output.write(
        batch_document(counted(found, "Rows"), labels, bets, fields, house.rules, name_of(file))
    )
