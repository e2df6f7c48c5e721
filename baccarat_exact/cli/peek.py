import re

import click

from ..counting.peek import by_value, peek
from ..game.shoe import Shoe
from ..quantities import parse_count, split_list
from .bet_options import House, bet_option, house_options
from .options import option
from .output_options import Output, output_options
from .shoe_options import shoe_options


def _positions(text: str) -> list[int]:
    def spelled_out(ends: re.Match[str]) -> str:
        return " ".join(map(str, range(int(ends[1]), int(ends[2]) + 1))) or ends[0]

    return list(map(parse_count, split_list(re.sub(r"\b(\d)-(\d)\b", spelled_out, text))))


@click.command("peek")
@option(
    "--see",
    parse=_positions,
    required=True,
    metavar="POSITIONS",
    help="Which of the next six cards are known: 1,3 or 1-4.",
)
@click.option(
    "--group",
    "groups",
    multiple=True,
    metavar="VALUES",
    help='Edge sorting: only whether each is one of these is known, as in "6 7 8 9". Repeatable.',
)
@shoe_options()
@bet_option
@house_options
@output_options("summary", "bets", "cases")
def command(
    see: list[int],
    groups: tuple[str, ...],
    shoe: Shoe,
    names: tuple[str, ...],
    house: House,
    output: Output,
) -> None:
    """What a bettor gains by knowing cards before the deal, and what he should back.

    Cards 1 and 3 go to Player, 2 and 4 to Banker, and 5 to whichever hand draws first, if any
    does. He stakes 1 on the best bet, or sits out if none gains.

    \b
    Examples:
      baccarat-exact peek --see 1
      baccarat-exact peek --see 1,3 --group "6 7 8 9" --show cases
      baccarat-exact peek --see 2 --bet dragon-7 --bet panda-8
    """
    bets = house.choose(names, by_value(shoe))
    found = peek(see, shoe, bets, groups=groups, rules=house.rules)
    output.write(found)
