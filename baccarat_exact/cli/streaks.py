import os
import re
from typing import TYPE_CHECKING

import click

from ..errors import BaccaratError, quoted
from ..game.logged import SHOE_PER
from ..game.rules import OUTCOMES, Rules
from ..game.shoe import Shoe
from ..quantities import parse_count
from ..sessions import DEFAULT_COUPS
from ..sessions.streaks.runs import TIES, streaks
from .bet_options import rules_option
from .console import counted, showing_progress
from .log_options import log_options
from .options import FILE, choice, given, option
from .output_options import Output, output_options
from .shoe_options import shoe_options, tens

if TYPE_CHECKING:
    from ..inputs.logs import LogReading

FOR_LOGS = ("shoe_per", "order", "no_card", "burn", "skip_faults", "show")


@click.command("streaks")
@click.argument("file", type=FILE, required=False)
@option("--coups", default=DEFAULT_COUPS, parse=parse_count, metavar="N", help="Coups dealt.")
@option("--length", parse=parse_count, metavar="K", help="Only runs of at least this length.")
@option(
    "--ties",
    default="skip",
    type=choice(*TIES),
    help="Whether a tie leaves a run going, as on the scoreboard, or ends it.",
)
@option("--after", type=choice(*OUTCOMES), help="The second coup, given who won the first.")
@option(
    "--shoe-per",
    type=choice(*SHOE_PER),
    help="What makes one shoe in a FILE of bare results, where that is not clear.",
)
@log_options
@click.option("--skip-faults", is_flag=True, help="Go on past the faulty rows of FILE.")
@shoe_options()
@rules_option
@output_options("runs", "shoes")
def command(
    file: str | None,
    coups: int,
    length: int | None,
    ties: str,
    after: str | None,
    shoe_per: str | None,
    reading: "LogReading",
    skip_faults: bool,
    shoe: Shoe,
    rules: Rules,
    output: Output,
) -> None:
    """The chance of a run of Bankers or Players, and the number of runs to expect.

    With FILE, the runs in that log are compared with the runs expected by chance. FILE may list
    just the winners, as letters or words. It may also be any hand log that 'replay' accepts, in
    which case --column works as it does for 'replay'.

    \b
    Examples:
      baccarat-exact streaks
      baccarat-exact streaks --coups 400 --length 10 --ties break
      baccarat-exact streaks --after banker
      baccarat-exact streaks examples/results.txt --show shoes
    """
    if file is None:
        _refuse(given(*FOR_LOGS), "is for a log; name its FILE")
    if after is not None:
        from ..sessions.streaks.second_coup import second_coup

        others = given("coups", "length", "ties") + ([] if file is None else ["FILE"])
        _refuse(others, "does not go with --after, which is about two coups; keep one")
        output.write(second_coup(after, shoe, rules=rules))
    elif file is not None:
        from ..inputs.logs import read_results
        from ..sessions.streaks.logged import logged_streaks

        _refuse_as_file(file)
        _refuse(given("coups"), "does not go with FILE, which has its own coups; keep one")
        log = read_results(
            file,
            shoe,
            shoe_per=shoe_per,
            skip_faults=skip_faults,
            tens=tens(),
            rules=rules,
            **reading,
        )
        logged = logged_streaks(counted(log, "Shoes"), shoe, length=length, ties=ties, rules=rules)
        output.write(logged)
    else:
        with showing_progress("Lengths") as progress:
            found = streaks(
                shoe, coups=coups, length=length, ties=ties, rules=rules, progress=progress
            )
        output.write(found)


def _refuse_as_file(name: str) -> None:
    """Raise a helpful error if FILE is not a file, but text like "banker", "8" or "BPB"."""
    if name.lower() in OUTCOMES and not os.path.exists(name):
        raise BaccaratError(
            f"there is no file {quoted(name)}; leave it out, as both sides are shown"
        )
    if re.fullmatch(r"(?i)\d+|[bpt ]{3,}", name) and not os.path.exists(name):
        fix = f"--length {name}" if name.isdecimal() else "the results in a file, or pipe them to -"
        raise BaccaratError(f"there is no file {quoted(name)}; give {fix}")


def _refuse(flags: list[str], reason: str) -> None:
    if flags:
        raise BaccaratError(f"{flags[0]} {reason}")
