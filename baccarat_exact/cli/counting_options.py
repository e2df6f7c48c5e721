"""These options are shared by `count`, `perfect-play` and `report`."""

from concurrent.futures import Executor

import click

from ..counting.tags import DEFAULT_LEVEL
from ..counting.workers import executor_for
from ..errors import BaccaratError
from ..game.procedure import DEFAULT_CUT_CARD, Procedure
from ..quantities import parse_count
from .options import given, option, option_group


def _procedure(cut_card: int, burn: bool) -> Procedure:
    if given("cards_left") and (flags := given("cut_card", "burn")):
        raise BaccaratError(
            f"{flags[0]} is for whole shoes, and --cards-left for one coup; keep one"
        )
    return Procedure(cut_card, burn)


procedure_options = option_group(
    "procedure",
    _procedure,
    option(
        "--cut-card",
        parse=parse_count,
        default=DEFAULT_CUT_CARD,
        metavar="N",
        help="The number of cards behind the cut card.",
    ),
    click.option(
        "--burn/--no-burn",
        default=True,
        help="Whether cards are burnt at the start of each shoe.  [default: burn]",
    ),
)
cards_left_option = option(
    "--cards-left", parse=parse_count, metavar="N", help="Give exact figures for N unseen cards."
)
level_option = option(
    "--level",
    parse=parse_count,
    default=DEFAULT_LEVEL,
    metavar="N",
    help="The most that a card may add to the count, if the tags are derived.",
)


def _executor(jobs: int, scheduler: str | None) -> Executor | None:
    if len(given("jobs", "scheduler")) > 1:
        raise BaccaratError("--jobs and --scheduler each say where the work runs; keep one")
    return click.get_current_context().with_resource(executor_for(jobs, scheduler))


worker_options = option_group(
    "executor",
    _executor,
    option(
        "--jobs",
        parse=parse_count,
        default=1,
        metavar="N",
        help="Share long work among this many processes.",
    ),
    option("--scheduler", metavar="ADDRESS", help="Run long work on this Dask cluster."),
)
