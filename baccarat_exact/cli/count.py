from concurrent.futures import Executor
from typing import Any

import click

from ..counting.count import count
from ..counting.ranking import USUAL_SHOES, rank_bets
from ..errors import BaccaratError, note
from ..game.procedure import Procedure
from ..game.shoe import Shoe
from ..output.result import Result
from ..quantities import parse_count, split_numbers
from .bet_options import House, complete_bet, house_options
from .console import showing_progress
from .counting_options import cards_left_option, level_option, procedure_options, worker_options
from .options import given, option, seed_option
from .output_options import Output, output_options
from .shoe_options import shoe_options, tens


def _positions(text: str) -> list[int]:
    positions = [parse_count(token) for token in split_numbers(text)]
    if not 1 <= len(positions) <= 500:
        raise BaccaratError("give from 1 to 500 positions, like 14,26,52")
    return positions


@click.command("count")
@click.argument("name", metavar="BET...", nargs=-1, shell_complete=complete_bet)
@option("--tags", metavar="TAGS", help='Your own system: "4=-1,8=2".  [default: derived]')
@level_option
@option("--trigger", metavar="N", help="The least count to bet at.  [default: the best]")
@click.option("--running", is_flag=True, help="Go by the running count, not the true count.")
@procedure_options
@option(
    "--cut-cards", parse=_positions, metavar="N,N,...", help="The positions for --show cut-cards."
)
@cards_left_option
@option("--bankroll", metavar="STAKES", help="Give the risk of ever losing this many stakes.")
@option(
    "--simulate",
    parse=parse_count,
    metavar="SHOES",
    help=f"Also deal this many shoes, as a check. A ranking deals {USUAL_SHOES} for perfect play.",
)
@seed_option
@worker_options
@shoe_options()
@house_options
@output_options("earnings", "tags", "counts", "cut-cards")
def command(
    name: tuple[str, ...],
    procedure: Procedure,
    executor: Executor | None,
    shoe: Shoe,
    house: House,
    output: Output,
    **system: Any,
) -> None:
    """What a counting system earns on a bet, or which of several bets are at risk.

    Several bets, a bet file or "all" are ranked, best first, with perfect play beside each count.

    The figures at one depth (--cards-left) are exact. Over a whole shoe they are a close
    approximation. --show counts gives the edge and the Kelly stake at each count, and
    --show cut-cards the earnings for each position of the cut card.

    \b
    Examples:
      baccarat-exact count dragon-7
      baccarat-exact count dragon-7 --tags "4=-1,5=-1,6=-1,7=-1,8=2,9=2" --trigger 4
      baccarat-exact count dragon-7 --cards-left 52 --show counts
      baccarat-exact count dragon-7 panda-8 player-pair --decks 2
    """
    if len(given("tags", "level")) > 1:
        raise BaccaratError("--level bounds derived tags, and --tags gives your own; keep one")
    if output.show == "cut-cards" and given("cards_left"):
        raise BaccaratError("--show cut-cards is for whole shoes; leave out --cards-left")
    if given("cut_cards") and not output.show and output.format not in ("json", "xlsx"):
        output = output._replace(show="cut-cards")
    bets = house.choose(name, shoe) if name or house.own else [house.choose_one(None)]
    system |= {**procedure._asdict(), "tens": tens(), "rules": house.rules, "executor": executor}
    with showing_progress("Counting") as progress:
        if len(bets) > 1:
            found: Result = rank_bets(bets, shoe, **system, progress=progress)
        else:
            for flag in () if given("simulate") else given("seed", "jobs", "scheduler"):
                note(f"{flag} changes nothing without --simulate")
            found = count(bets[0], shoe, **system, progress=progress)
    output.write(found)
