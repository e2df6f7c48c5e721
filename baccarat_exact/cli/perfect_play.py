from concurrent.futures import Executor
from typing import Any

import click

from ..counting.perfect_play import MAX_COMPOSITIONS, job_size, perfect_play
from ..errors import note
from ..game.procedure import Procedure
from ..game.shoe import Shoe
from ..quantities import parse_count
from .bet_options import House, bet_argument, house_options
from .console import showing_progress, tell
from .counting_options import cards_left_option, procedure_options, worker_options
from .options import given, option, seed_option
from .output_options import Output, output_options
from .shoe_options import shoe_options


@click.command("perfect-play")
@bet_argument
@cards_left_option
@option(
    "--max-compositions",
    parse=parse_count,
    default=MAX_COMPOSITIONS,
    metavar="N",
    help="The largest job that --cards-left takes on.",
)
@option("--shoes", parse=parse_count, metavar="N", help="Simulate this many whole shoes instead.")
@seed_option
@procedure_options
@worker_options
@shoe_options()
@house_options
@output_options()
def command(
    name: str | None,
    cards_left: int | None,
    procedure: Procedure,
    executor: Executor | None,
    shoe: Shoe,
    house: House,
    output: Output,
    **job: Any,
) -> None:
    """What betting whenever the exact expected value is positive would earn.

    No counting system can earn more. The result depends on the seed, never on the workers.

    \b
    Examples:
      baccarat-exact perfect-play tie --cards-left 10
      baccarat-exact perfect-play dragon-7 --shoes 2000 --seed 1 --jobs 2
    """
    bet = house.choose_one(name, shoe)
    if cards_left is not None and job["shoes"] is None:
        size = job_size(bet, shoe, house.rules, cards_left, job["max_compositions"])
        tell(f"Weighing {size:,} compositions of {cards_left} cards.")
        if given("seed"):
            note("--seed changes nothing without --shoes")
    with showing_progress("Playing") as progress:
        found = perfect_play(
            bet,
            shoe,
            cards_left=cards_left,
            **job,
            **procedure._asdict(),
            rules=house.rules,
            executor=executor,
            progress=progress,
        )
    output.write(found)
