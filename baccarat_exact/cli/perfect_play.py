from concurrent.futures import Executor
from typing import Any

import click

from ..counting.perfect_play import MAX_COMPOSITIONS, count_compositions, perfect_play
from ..counting.setting import as_setting
from ..errors import note
from ..game.procedure import Procedure
from ..game.shoe import Shoe
from ..quantities import parse_count
from .bet_options import House, bet_options
from .console import print_message, showing_progress
from .counting_options import cards_left_option, procedure_options, worker_options
from .options import given, option, seed_option
from .output_options import Output, output_options
from .shoe_options import shoe_options


@click.command("perfect-play")
@cards_left_option
@option(
    "--max-compositions",
    parse=parse_count,
    default=MAX_COMPOSITIONS,
    metavar="N",
    help="Refuse --cards-left if the unseen cards have more possible compositions than this.",
)
@option("--shoes", parse=parse_count, metavar="N", help="Simulate this many whole shoes instead.")
@seed_option
@procedure_options
@worker_options
@shoe_options()
@bet_options
@output_options()
def command(
    cards_left: int | None,
    procedure: Procedure,
    executor: Executor | None,
    shoe: Shoe,
    house: House,
    output: Output,
    **job: Any,
) -> None:
    """Work out what a bettor earns by betting whenever the exact expected value is positive.

    No counting system can earn more. Give --cards-left for exact figures, or --shoes for a
    simulation, whose result depends on --seed and never on --jobs.

    \b
    Examples:
      baccarat-exact perfect-play tie --cards-left 10
      baccarat-exact perfect-play dragon-7 --shoes 2000 --seed 1 --jobs 2
    """
    bet = house.choose_one(shoe)
    if cards_left is not None and job["shoes"] is None:
        setting = as_setting(bet, shoe, house.rules, procedure, cards_left)
        size = count_compositions(setting, cards_left, job["max_compositions"])
        print_message(f"Weighing {size:,} compositions of {cards_left} cards.")
        if given("seed"):
            note("--seed changes nothing without --shoes")
    job |= {**procedure._asdict(), "rules": house.rules, "executor": executor}
    with showing_progress("Playing") as progress:
        found = perfect_play(bet, shoe, cards_left=cards_left, **job, progress=progress)
    output.write(found)
