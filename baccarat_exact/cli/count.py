from concurrent.futures import Executor
from typing import Any

import click

from ..counting.count import PERFECT_PLAY_SHOES, count
from ..counting.ranking import rank_bets
from ..errors import BaccaratError, note
from ..game.procedure import Procedure
from ..game.shoe import Shoe
from ..quantities import parse_count
from .bet_options import House, bet_options
from .console import showing_progress
from .counting_options import cards_left_option, level_option, procedure_options, worker_options
from .options import given, option, seed_option
from .output_options import Output, output_options
from .shoe_options import shoe_options, tens


@click.command("count")
@option(
    "--tags",
    metavar="TAGS",
    help='What each card adds to the count, like "4=-1,8=2".  [default: derived]',
)
@level_option
@option("--trigger", metavar="N", help="The lowest count to bet at.  [default: the best]")
@click.option("--running", is_flag=True, help="Go by the running count, not the true count.")
@procedure_options
@option("--cut-cards", metavar="N,N,...", help="Compare these positions of the cut card.")
@cards_left_option
@option(
    "--bankroll",
    metavar="STAKES",
    help="Give the risk of ever losing this many stakes. $5,000 at $100 a bet is 50.",
)
@option(
    "--simulate",
    parse=parse_count,
    metavar="SHOES",
    help="Also deal this many shoes, as a check. With several bets, it is the number of shoes on "
    f"which perfect play is simulated, normally {PERFECT_PLAY_SHOES}.",
)
@seed_option
@worker_options
@shoe_options()
@bet_options
@output_options("earnings", "tags", "counts", "cut-cards", chart=True)
def command(
    procedure: Procedure,
    executor: Executor | None,
    shoe: Shoe,
    house: House,
    output: Output,
    **options: Any,
) -> None:
    """Work out what counting cards earns on a bet, or which of several bets are at risk.

    Given several bets, a bet file or "all", the command ranks the bets by earnings, highest first.
    The ranking also shows what perfect play earns by betting whenever the exact edge is positive.

    The figures with --cards-left are exact. Over a whole shoe they are a close
    approximation. --show counts gives the edge and the Kelly stake at each count, and
    --show cut-cards gives the earnings for each position of the cut card.

    \b
    Examples:
      baccarat-exact count dragon-7 --chart dragon-7.png
      baccarat-exact count dragon-7 --tags "4=-1,5=-1,6=-1,7=-1,8=2,9=2" --trigger 4
      baccarat-exact count dragon-7 --cards-left 52 --show counts
      baccarat-exact count dragon-7 panda-8 player-pair --decks 2
    """
    if len(given("tags", "level")) > 1:
        raise BaccaratError("--level limits derived tags, and --tags gives your own; keep one")
    if output.show == "cut-cards" and given("cards_left"):
        raise BaccaratError("--show cut-cards is for whole shoes; leave out --cards-left")
    if given("cut_cards") and not output.show and output.format not in ("json", "xlsx"):
        output = output._replace(show="cut-cards")
    bets = house.choose(shoe, default=())
    options |= {**procedure._asdict(), "tens": tens(), "rules": house.rules, "executor": executor}
    if len(bets) > 1:
        with showing_progress("Counting") as progress:
            ranking = rank_bets(bets, shoe, **options, progress=progress)
        output.write(ranking)
        return
    with showing_progress("Counting") as progress:
        found = count(bets[0], shoe, **options, progress=progress)
    if not (found.simulated or found.perfect_play):
        for flag in given("seed", "jobs", "scheduler"):
            note(f"{flag} changes nothing without --simulate")
    by_cut_card = output.show == "cut-cards" or given("cut_cards")
    output.write(found, chart_show="cut-cards" if by_cut_card else None)
