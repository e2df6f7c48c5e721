from typing import Any

import click

from ..errors import BaccaratError, note
from ..game.shoe import Shoe
from ..quantities import parse_count
from ..sessions import DEFAULT_COUPS
from ..sessions.ladders import PAST_TOP, SYSTEMS
from ..sessions.options import ROLLING_BASES, is_amount, split_stakes
from ..sessions.session import session
from .bet_options import House, bet_options
from .console import showing_progress
from .options import FILE, choice, given, option, seed_option
from .output_options import Output, output_options
from .shoe_options import reading, shoe_options


@click.command("session")
@click.option(
    "--stake",
    "stakes",
    multiple=True,
    metavar="BET=AMOUNT",
    help="A stake. Repeat it for more bets on the same coup.  [default: banker=1]",
)
@option(
    "--coups",
    metavar="N",
    help=f"The number of coups. With inf, play until ruin or --goal.  [default: {DEFAULT_COUPS}]",
)
@option("--bankroll", metavar="AMOUNT", help="The money that the gambler brings.")
@option("--goal", metavar="AMOUNT", help="The profit at which the gambler leaves.")
@option(
    "--system", metavar="NAME", help=f"The betting system: {', '.join(SYSTEMS)}.  [default: flat]"
)
@option("--ladder", metavar="N,N,...", help="Your own system, as multiples of the stake.")
@option(
    "--after-win",
    metavar="MOVE",
    help="Where a win leads on --ladder: bottom, stay, up, down, or several rungs, "
    "like down-2.  [default: bottom]",
)
@option("--after-loss", metavar="MOVE", help="Where a loss leads on --ladder.  [default: up]")
@option(
    "--past-top",
    type=choice(*PAST_TOP),
    help="Where a step past the top of --ladder leads.  [default: bottom]",
)
@option("--table-max", metavar="AMOUNT", help="The most that may be staked on one coup.")
@option("--chip", metavar="AMOUNT", help="Round each win down to a multiple of this.")
@option(
    "--ledger", "file", type=FILE, metavar="FILE", help="A table of wagers that were really made."
)
@option("--rebate", metavar="RATE", help="The share of a final loss that is paid back, like 10%.")
@option("--rolling", metavar="RATE", help="The rolling commission paid to the gambler, like 1.25%.")
@option(
    "--rolling-on",
    type=choice(*ROLLING_BASES),
    default="lost",
    help="What --rolling is paid on: stakes that are lost, stakes that are won or lost (decided), "
    "the amount won or lost up to the stake (valid), or all stakes.",
)
@click.option(
    "--best-quit",
    is_flag=True,
    help="Find the loss and the profit at which to leave, to gain most from --rebate.",
)
@option("--observed", metavar="AMOUNT", help="Give the chance of this result or more.")
@option("--simulate", parse=parse_count, metavar="N", help="Also play N sessions from real shoes.")
@seed_option
@shoe_options()
@bet_options
@output_options("distribution", "percentiles", chart=True)
def command(
    stakes: tuple[str, ...],
    file: str | None,
    shoe: Shoe,
    house: House,
    output: Output,
    **options: Any,
) -> None:
    """Give the chances of the money won or lost over many coups.

    Write each BET with its stake, as in banker=100; the default stake is 1. Each coup is dealt
    afresh from the shoe, so coups are independent. The figures are exact for up to 100 coups,
    unless there are too many possible results. Other figures come with an error bound. The gambler
    is ruined when his bankroll cannot cover the next wager.

    \b
    Examples:
      baccarat-exact session
      baccarat-exact session banker=100 tie=10 --coups 400
      baccarat-exact session player=10 --system martingale --bankroll 500
      baccarat-exact session 'banker=$10,000' --rebate 10% --observed 250k
      baccarat-exact session --ledger examples/ledger.csv
    """
    for word in house.names:
        if is_amount(word):
            coups = "" if given("coups") else f", or say --coups {word}"
            raise BaccaratError(f"{word} stands alone; write a stake like banker={word}{coups}")
        if word.lower() in SYSTEMS:
            raise BaccaratError(f"{word} is a system; say --system {word}")
    if given("seed") and not given("simulate"):
        note("--seed changes nothing without --simulate")
    words = [*house.names, *stakes]
    if file is None:
        pairs = split_stakes(words, house.names_in_files or ["banker"])
        names, words = [str(name) for name, _ in pairs], [f"{name}={x}" for name, x in pairs]
    else:
        from ..files.ledger import read_ledger

        ledger = read_ledger(file, [house.bets[name] for name in house.names_in_files], **reading())
        options["ledger"], names = ledger, [bet.name for bet in ledger.bets]
    bets = house._replace(names=names).choose(shoe)
    with showing_progress("Playing") as progress:
        found = session(words, shoe, bets=bets, **options, rules=house.rules, progress=progress)
    output.write(found)
