import os
import sys

import click

from ..analysis.replay import replay
from ..errors import BaccaratError
from ..game.shoe import Shoe
from ..inputs.logs import LogReading, read_log
from ..output.files import write
from ..output.model import Layout
from .bet_options import House, bet_options
from .console import counted
from .log_options import log_options
from .options import FILE, option
from .output_options import Output, fields_option, output_options
from .shoe_options import shoe_options, tens


@click.command("replay")
@click.argument("file", type=FILE)
@bet_options
@option("--ledger", type=FILE, metavar="FILE", help="Check these wagers; it may be the log itself.")
@log_options
@click.option(
    "--skip-faults", is_flag=True, help="Leave out faulty coups, whose cards then stay unseen."
)
@click.option("--next", "upcoming", is_flag=True, help="Add a row for the coup not yet dealt.")
@shoe_options()
@fields_option
@output_options("coups", "wagers", "summary", chart=True)
def command(
    file: str,
    ledger: str | None,
    reading: LogReading,
    skip_faults: bool,
    upcoming: bool,
    shoe: Shoe,
    house: House,
    fields: list[str] | None,
    output: Output,
) -> None:
    """The expected value of each bet before each coup of the hand log FILE.

    FILE can have a column for each hand (player_cards, banker_cards), a column for each card (p1 to
    b3), or one column for the whole coup (cards). FILE can instead have one row per card (card, or
    rank and suit, with side or hand), or be a plain sequence of the cards dealt. Optional columns
    are table, shoe, hand, time, winner, player_total and banker_total. Use --column to map your own
    headings to these names.

    With --ledger, the output gives each wager's expected value and correct payout. A summary
    compares the wagers with the same total stake spread evenly over the log's coups.

    When reading from a pipe (FILE is -), each coup is shown as it arrives. CSV and JSON output can
    have any number of rows; the other formats are limited to 50,000.

    \b
    Examples:
      baccarat-exact replay examples/hand-log.csv dragon-7
      baccarat-exact replay examples/sequence.txt --burn -o coups.csv
      baccarat-exact replay examples/simulated-log.csv --ledger examples/simulated-counter.csv
    """
    if ledger is None and output.show == "wagers":
        raise BaccaratError("--show wagers needs the wagers; add --ledger FILE")
    if ledger is not None:
        if upcoming or fields:
            flag = "--next" if upcoming else "--fields"
            raise BaccaratError(f"--ledger gives a row for each wager; leave out {flag}")
        _check_wagers(file, ledger, reading, skip_faults, shoe, house, output)
        return
    rules, bets = house.rules, house.choose(shoe)
    log = read_log(file, rules=rules, **reading)
    played = replay(
        log, shoe, bets, rules=rules, tens=tens(), skip_faults=skip_faults, next=upcoming
    )
    played.first()  # A log that has ended by its first coup is not live.
    is_live = not log.has_ended and _is_pipe(file)
    if not is_live:
        played.source = counted(played.source, "Coups")
    document = output.write(played, fields, live=is_live and output.show != "summary")
    # CSV and a live table have no place for the summary.
    if not output.show and (output.format == "csv" or (is_live and output.format == "table")):
        write(document.only("summary"), "table", output.style, sys.stderr.buffer, output.encoding)


def _check_wagers(
    file: str,
    ledger_file: str,
    reading: LogReading,
    skip_faults: bool,
    shoe: Shoe,
    house: House,
    output: Output,
) -> None:
    from ..files.ledger_and_log import read_beside_log

    own = [house.bets[name] for name in house.names_in_files]
    ledger, reading["columns"] = read_beside_log(ledger_file, file, own, reading)
    bets = house._replace(names=house.names or [bet.name for bet in ledger.bets]).choose(shoe)
    log = read_log(file, rules=house.rules, **reading)
    wagers = replay(
        log, shoe, bets, ledger=ledger, rules=house.rules, tens=tens(), skip_faults=skip_faults
    )
    output.write(wagers)
    if not output.show and output.format == "csv":
        summary = wagers.document(Layout("summary"))
        write(summary, "table", output.style, sys.stderr.buffer, output.encoding)


def _is_pipe(file: str) -> bool:
    if file == "-":
        return sys.stdin.isatty() or not sys.stdin.seekable()
    return not os.path.isfile(file)
