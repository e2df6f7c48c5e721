import sys
from itertools import chain

import click

from ..analysis.replay import replay
from ..errors import BaccaratError, quoted
from ..files.logs import read_log
from ..game.shoe import Shoe
from ..present.layouts.replay import replay_document
from ..present.writers.files import write
from .bet_options import House, bet_option, house_options
from .console import counted
from .options import FILE
from .output_options import Output, fields_option, output_options
from .shoe_options import shoe_options, tens


@click.command("replay")
@click.argument("file", type=FILE)
@click.option(
    "--column",
    "columns",
    multiple=True,
    metavar="ROLE=NAME",
    help="The heading for player_cards, banker_cards, p1 to b3, card, shoe or winner.",
)
@click.option("--burn/--no-burn", help="Whether a shoe begins with the burn.  [default: no-burn]")
@shoe_options()
@bet_option
@house_options
@fields_option
@output_options("coups", "summary")
def command(
    file: str,
    columns: tuple[str, ...],
    burn: bool,
    shoe: Shoe,
    names: tuple[str, ...],
    house: House,
    fields: list[str],
    output: Output,
) -> None:
    """The expected value of each bet before each coup of the hand log FILE.

    FILE has player_cards and banker_cards columns, or a column for each card (p1 to b3), or is
    the bare sequence of cards dealt. A shoe column starts a new shoe whenever it changes. CSV and
    JSON have no limit on rows; the other formats take 50,000.

    \b
    Examples:
      baccarat-exact replay examples/hand-log.csv --bet dragon-7
      baccarat-exact replay examples/sequence.txt --burn -o coups.csv
    """
    coups = read_log(file, columns=_headings(columns), burn=burn, rules=house.rules)
    first, bets = next(coups), house.choose(names, shoe)
    played = replay(chain([first], coups), shoe, bets, rules=house.rules, tens=tens())
    document = replay_document(
        counted(played, "Coups"), first.labels, bets, fields, shoe, house.rules
    )
    output.write(document)
    if output.format == "csv" and not output.show:  # CSV has no place for the summary.
        write(document.only("summary"), "table", output.style, sys.stderr.buffer, output.encoding)


def _headings(columns: tuple[str, ...]) -> dict[str, str]:
    headings: dict[str, str] = {}
    for column in columns:
        role, equals, name = column.partition("=")
        if not equals or headings.setdefault(role.strip().lower(), name.strip()) != name.strip():
            raise BaccaratError(
                f"--column: cannot use {quoted(column)}; give each role once, like shoe=Shuffle"
            )
    return headings
